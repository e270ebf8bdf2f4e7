"""What a person can take away or have erased, and what logs never hold."""
