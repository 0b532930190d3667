"""The event log: one append-only, hash-chained stream for each campaign."""
