"""A club of computer players with a season behind it, to look round."""
