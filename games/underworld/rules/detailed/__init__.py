"""The detailed system: initiative and attacks (U2 to U4)."""
