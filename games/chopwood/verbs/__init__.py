"""The commands of a Chopwood Opera campaign."""
