"""The touchscreen: screens, touch input and the window."""
