"""The Discord bot. Only client, commands, linking, delivery and channel know discord.py."""
