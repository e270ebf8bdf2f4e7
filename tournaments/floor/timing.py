"""The tournament's clock."""

from tournaments.floor.floor import Floor


def catch_up(floor: Floor) -> None:
    """Move to the stage that it is now, and stop or restart the clock as pauses come and go."""
    tournament = floor.tournament
    tournament.stage, tournament.stage_ends_at = tournament.clock_at(floor.now)
    break_ends_at = tournament.called_break_ends_at
    if break_ends_at is not None and break_ends_at <= floor.now:
        tournament.called_break_ends_at = break_ends_at = None

    should_stand = tournament.paused or tournament.negotiating or break_ends_at is not None
    if should_stand and tournament.stopped_at is None:
        tournament.stopped_at = floor.now
    elif not should_stand and tournament.stopped_at is not None:
        tournament.stage_ends_at += floor.now - tournament.stopped_at
        tournament.stopped_at = None


def set_stage(floor: Floor, stage: int, seconds_left: float) -> None:
    tournament = floor.tournament
    tournament.stage, tournament.stage_ends_at = stage, _moment(floor) + seconds_left


def seconds_left(floor: Floor) -> float:
    return floor.tournament.stage_ends_at - _moment(floor)


def allows_dealing(floor: Floor) -> bool:
    tournament = floor.tournament
    stage = tournament.clock_at(floor.now).stage
    return tournament.stopped_at is None and not tournament.structure[stage].is_break


def _moment(floor: Floor) -> float:
    stopped_at = floor.tournament.stopped_at
    return floor.now if stopped_at is None else stopped_at
