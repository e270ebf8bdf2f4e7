"""The archive of finished hands: searching, replaying, exporting and checking them."""
