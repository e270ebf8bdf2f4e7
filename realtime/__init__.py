"""Keeping browsers in step with the database. It knows nothing of poker or of clubs."""
