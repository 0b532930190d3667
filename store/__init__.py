"""Where a campaign is kept: its log, in a SQLite file or in PostgreSQL."""
