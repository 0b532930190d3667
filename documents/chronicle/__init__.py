"""The chronicle: a site for the players, of files that need no server."""
