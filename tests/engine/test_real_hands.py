import os
from pathlib import Path

import pytest

from engine.phh.reading import read_hands
from engine.phh.replaying import Replayed, replay


@pytest.mark.parametrize(
    ("source", "hands", "with_half_chips"),
    [("pluribus", 10_000, 8), ("wsop-2023", 18, 0), ("pokerstars", 30, 0)],
)
def test_real_hands_end_with_their_recorded_stacks(source, hands, with_half_chips):
    if not (samples := os.environ.get("KARETA_TEST_SAMPLES")):
        pytest.skip("real hands: set KARETA_TEST_SAMPLES")
    records = read_hands(Path(samples, "hands", f"{source}.phhs").read_bytes())
    inexact = 0
    for name, fields in records.items():
        outcome = replay(fields)
        assert isinstance(outcome, Replayed), f"hand {name}: {outcome}"
        assert not outcome.misses_record, f"hand {name}: {outcome.hand.stacks}"
        inexact += outcome.hand.stacks != fields["finishing_stacks"]
    assert (len(records), inexact) == (hands, with_half_chips)
