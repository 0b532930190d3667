"""Read models in SQL, and how each game's state and facts are put into words.

They are committed with the events, and can always be made again from the log alone.
"""
