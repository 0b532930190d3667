"""How Chopwood Opera is recorded in the ledgers, and shown."""
