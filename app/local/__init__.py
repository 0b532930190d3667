"""What is on this machine: the campaigns in a folder, their backups, and other files."""
