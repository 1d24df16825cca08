"""Runs the table beside a bare Kivy window, in turns: python -m scripts.benchmark"""
