"""Each screen lays the state out as a scene. No Kivy here."""
