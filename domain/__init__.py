"""Commands, events, state and rules. Pure: no I/O, no clock, no randomness.

A command's `decide` states every consequence as an event. An event's `evolve` changes the state
and infers nothing. Start with `decider/commands.py`, then read a game's rules.
"""
