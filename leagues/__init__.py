"""Seasons, points and standings."""
