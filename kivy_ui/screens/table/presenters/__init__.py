"""Decides what the table shows: a `View` goes in, and words and choices come out."""
