"""Reading a roster, as people really save one, into the command that imports it."""
