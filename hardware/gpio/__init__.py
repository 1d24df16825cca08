"""Buttons, a keypad, LEDs and a buzzer on the GPIO header."""
