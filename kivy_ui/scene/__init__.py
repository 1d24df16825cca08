"""What is on screen, as plain data: boxes, texts, icons and touch targets. No Kivy here."""
