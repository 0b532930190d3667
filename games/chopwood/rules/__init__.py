"""Chopwood Opera. Comments such as C14 name the rules in docs/guide/chopwood.md."""
