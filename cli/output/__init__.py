"""What is written to the terminal, and to the file that --out names."""
