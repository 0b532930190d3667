"""The console and the players' seats. A tap is a verb and its fields."""
