from random import Random

from tests.benchmarks.soak import soak


def test_a_short_soak_ends_as_a_fresh_open_does():
    # The soak itself compares each file with a fresh open; the benchmarks run it at full length.
    assert len(soak(Random(0), files=10, edits=2_500)) == 5
