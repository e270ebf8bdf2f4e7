"""Players, clubs, roles, invitations, the chip ledger and the admin log."""
