"""What is on screen: boxes, texts, icons and touch targets. No Kivy here."""
