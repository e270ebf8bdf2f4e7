"""Whole tournaments played by bots, through the real services, on a simulated clock."""
