"""Players' and clubs' figures."""
