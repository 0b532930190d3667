"""UnderWorld. Comments such as U6 name the rules in docs/guide/underworld.md."""
