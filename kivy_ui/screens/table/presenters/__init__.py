"""What the table shows, as plain data: a `View` goes in, and words and choices come out."""
