"""The abstract system: goals, tokens and bidding (U8 to U12)."""
