"""Bringing a club's spreadsheets in, and writing them out."""
