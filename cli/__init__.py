"""The command line: parsing and showing. No rules, and no SQL."""
