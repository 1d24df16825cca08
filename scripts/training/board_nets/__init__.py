"""Trains the five nets that read a board, on renders and on the photos that may be learned from."""
