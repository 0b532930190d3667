"""The commands of every campaign. Each module here is found, and imported, by itself."""
