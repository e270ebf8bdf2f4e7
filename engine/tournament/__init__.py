"""The arithmetic of a tournament: its clock, its seating and its prizes."""
