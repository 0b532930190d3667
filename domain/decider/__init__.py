"""The machinery that every rule uses: messages, state, dice, `decide` and `evolve`."""
