"""The verbs of the rulings that every game has."""
