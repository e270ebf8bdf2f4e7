"""From the bytes of a file to rows of values. Nothing here touches the database."""
