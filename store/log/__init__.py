"""The event log, whatever the database."""
