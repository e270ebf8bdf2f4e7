"""Hands as PHH files: ``reading`` them, ``replaying`` them by our rules, and ``writing`` them."""
