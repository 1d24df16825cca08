"""Runs the table beside two bare Kivy windows, in turns: python -m scripts.trials.benchmark"""
