"""Backups, restoring them, and bringing a database up to date."""
