"""How UnderWorld is recorded in the ledgers, and shown."""
