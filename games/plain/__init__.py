"""What a game gets for each part that it leaves out."""
