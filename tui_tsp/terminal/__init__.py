"""What lies between Textual and the terminal: its abilities, and the link to it."""
