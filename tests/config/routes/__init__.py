"""Who may use each route. A module's `values` gives the club's own things for its parameters."""

ANYONE = {"anonymous", "outsider", "removed", "member", "director", "owner", "operator"}
PLAYERS = ANYONE - {"anonymous"}
MEMBERS = {"member", "director", "owner"}
DIRECTORS = {"director", "owner"}
OWNERS = {"owner"}
OPERATOR = {"operator"}
