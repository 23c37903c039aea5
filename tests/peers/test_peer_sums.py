"""`tuned` and the peers that have sums of many products."""

import pytest

from peers.test_backends import check, run_one_job
from peers.textbook import Textbook, coordinates, hexadecimal

CURVE = "BLS12-381"


@pytest.fixture(params=["tuned", "blst", "openssl", "miracl-core"])
def peer(request, bench) -> str:
    bench.need(request.param, CURVE)
    return request.param


def sum_line(curve: Textbook, terms: list[tuple[int, int]]) -> dict:
    """Each term is a scalar, and the logarithm of its point."""

    def point(logarithm: int) -> dict:
        return coordinates(curve.multiple(logarithm)) if logarithm % curve.n else {"infinity": True}

    line = curve.line("multi-mul", expect=point(sum(k * d for k, d in terms)))
    return line | {"terms": [hexadecimal({"k": k, **point(d)}) for k, d in terms]}


def test_sums_with_equal_opposite_and_neutral_points_are_right(bench, peer):
    curve = Textbook(CURVE, **bench.parameters(CURVE))
    k = curve.n // 7
    # blst takes other methods from 2 and from 32 terms on.
    sums = [
        [(curve.n - 1, 3)],
        [(k, 5), (k, 5)],
        [(k, 5), (k, -5)],
        [(k + i % 3, i % 2 * 4 - 2) for i in range(41)],
    ]
    lines = [sum_line(curve, terms) for terms in [*sums, [(k, 0), (k, 2)], [(0, 3), (k + curve.n, 2)]]]
    skipped = 2 if peer == "miracl-core" else 0  # a plug-in is given no O and no 0
    assert (
        check(bench, lines, {"grid": {"backend": peer}})
        == f"{6 - skipped} passed, 0 failed, {skipped} skipped"
    )


def test_products_and_sums_are_timed_beside_ours_on_the_same_inputs(bench, peer):
    operations = ["scalar-mul", "base-mul", "multi-mul"]
    grid = {"backend": [peer, "montgomery"], "curve": CURVE, "operation": operations, "terms": 3}
    _, cells = run_one_job(bench, grid)
    assert [bool(record["checked"]) for _, record in cells] == [True] * 6
