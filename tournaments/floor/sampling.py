"""Noting everyone's stack now and then, for the chart of the night."""

from tournaments.floor.floor import Floor

_SECONDS_APART = 60
_SECONDS_OF_STAGGER = 45
_PLAYERS_AT_FULL_RATE = 100


def sample_if_due(floor: Floor) -> None:
    if floor.tournament.sample_due_at <= floor.now and floor.tournament.stopped_at is None:
        take_sample(floor)


def take_sample(floor: Floor) -> None:
    tournament = floor.tournament
    stacks = dict(tournament.seats.values_list("member_id", "stack"))
    tournament.samples.create(seconds=max(0, floor.now - tournament.began_at), stacks=stacks)
    # A large field is sampled less often, so that the samples stay small.
    thinning = max(1, len(stacks) / _PLAYERS_AT_FULL_RATE)
    # Tournaments that start on the same hour must not all take theirs in the same second.
    stagger = tournament.pk % _SECONDS_OF_STAGGER
    tournament.sample_due_at = floor.now + _SECONDS_APART * thinning + stagger
