"""``site`` runs a real site; ``scratch`` touches nothing that outlives the process."""
