"""Pictures made of character cells, in numpy. There is no Textual in here."""
