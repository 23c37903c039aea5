import math

import pytest

from ecbench import terminal
from ecbench.report.numbers import Estimate, duration, percent, size


@pytest.mark.parametrize(
    ("estimate", "text"),
    [
        (Estimate(1.02345, 1.0194, 1.0275), "1.023 ± 0.004"),
        (Estimate(1.02345, 1.0115, 1.0355), "1.023 ± 0.012"),
        (Estimate(1.02345, 0.98, 1.09), "1.02 ± 0.07"),
        (Estimate(12345, 11900, 12800), "12300 ± 500"),
        (Estimate(-0.004, -0.5, 0.5), "0.0 ± 0.5"),
        (Estimate(-12.3, -13, -11.6), "−12.3 ± 0.7"),
        (Estimate(1.23456789, 1.23456788, 1.2345679), "1.2346 ± 0.0001"),
        (Estimate(1.23456), "1.23"),
        (Estimate(math.nan), "–"),
    ],
)
def test_digits_end_where_the_interval_does(estimate, text):
    assert str(estimate) == text


def test_units_suit_the_number():
    assert duration(Estimate(45_600, 45_200, 46_000)) == "45.6 ± 0.4 µs"
    assert duration(Estimate(0.5)) == "0.500 ns"
    assert [size(640), size(1536), size(3 << 30)] == ["640 B", "1.50 KiB", "3.00 GiB"]
    assert [percent(0.0042), percent(0.083), percent(1.5)] == ["0.42%", "8.3%", "150%"]


def test_the_terminal_rounds_a_time_before_it_picks_the_unit():
    assert [terminal.duration(time) for time in (999.6, 999_400, 45_600)] == ["1.00 us", "999 us", "45.6 us"]
