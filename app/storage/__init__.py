"""Transactions, and keeping a campaign whole: verifying, copying and restoring."""
