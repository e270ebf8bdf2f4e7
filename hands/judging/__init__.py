"""What ``kareta replay`` prints about the hands of a file."""
