"""The Kivy side: it paints scenes, and passes on taps and keys."""
