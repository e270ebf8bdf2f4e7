"""Seats, live hands and the sockets that show them."""
