"""The machinery that every rule uses: messages, state, dice, drafts and `decide`."""
