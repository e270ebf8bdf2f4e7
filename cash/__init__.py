"""Cash games: one table, where the chips on it are club chips."""
