"""In-person nights: a tournament played with real cards."""
