"""Structures, entries, the clock, seating and prizes."""
