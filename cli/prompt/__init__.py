"""The workings of `scarbook play`, and the completion that it shares with the user's shell."""
