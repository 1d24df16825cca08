"""State in, words and choices out. No Kivy here."""
