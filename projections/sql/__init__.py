"""The projections that are stored: state by position, the timeline and the ledgers."""
