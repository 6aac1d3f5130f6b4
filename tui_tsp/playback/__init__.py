"""Playing runs: pace, history and state. There is no Textual in here."""
