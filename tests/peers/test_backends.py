"""Each loadable back end, through the kernel."""

import json
import re
from pathlib import Path

import pytest

from peers.textbook import Textbook, hexadecimal

CONFIGS = Path(__file__).parents[2] / "configs"
NIST = ["P-192", "P-224", "P-256", "P-384", "P-521"]
GOST = ["gost-256-a", "gost-256-b", "gost-512-a", "gost-512-c"]
CURVES = {
    "tuned": [*NIST, *GOST, "secp256k1", "SM2", "BLS12-381"],
    "openssl": [*NIST, "brainpoolP256r1"],
    "aws-lc": [*NIST, "brainpoolP256r1"],
    "nettle": [*NIST, "gost-256-b", "gost-512-a"],
    "libgcrypt": NIST + GOST,
    "gost-engine": [*GOST, "gost-256-d"],
    "crypto-mb": ["P-256", "P-384", "P-521"],
    "libsecp256k1": ["secp256k1"],
}
DRAW_THEIR_OWN_NONCES = {"openssl", "libgcrypt", "gost-engine"}


@pytest.fixture(params=CURVES)
def backend(request, bench) -> str:
    bench.need(request.param, CURVES[request.param][0])
    return request.param


def lines_of(bench, curves) -> list[dict]:
    return [line for name in curves for line in Textbook(name, **bench.parameters(name)).lines()]


def check(bench, lines, spec) -> str:
    """The totals."""
    path = spec if isinstance(spec, Path) else bench.write("check.yaml", spec)
    done = bench.call("check", bench.write("lines.jsonl", *lines), "--spec", path)
    assert done.stdout, done.stderr
    return done.stdout.splitlines()[-1]


def test_known_answers_pass(bench, backend):
    lines = lines_of(bench, CURVES[backend])
    skipped = len(CURVES[backend]) if backend in DRAW_THEIR_OWN_NONCES else 0
    spec = CONFIGS / "examples" / "check-tuned.yaml" if backend == "tuned" else {"grid": {"backend": backend}}
    assert check(bench, lines, spec) == f"{len(lines) - skipped} passed, 0 failed, {skipped} skipped"


def test_wrong_answers_fail(bench, backend):
    one, minus_one, product, *_, last = lines_of(bench, CURVES[backend][:1])
    wrong = [one | {"expect": product["expect"]}, last | {"expect": {"valid": True}}]
    assert (
        check(bench, [*wrong, minus_one], {"grid": {"backend": backend}}) == "1 passed, 2 failed, 0 skipped"
    )


def test_a_product_that_is_neutral_is_skipped(bench, backend):
    curve = CURVES[backend][0]
    lines = [
        {"op": "mul", "curve": curve, "k": f"{k:x}", "expect": {"infinity": True}}
        for k in (0, bench.parameters(curve)["n"])
    ]
    assert check(bench, lines, {"grid": {"backend": backend}}) == "0 passed, 0 failed, 2 skipped"


def test_nettle_is_spared_equal_points_only_while_it_gets_them_wrong(bench):
    bench.need("nettle", "P-256")
    lines = [Textbook(name, **bench.parameters(name)).doubling_line() for name in ("P-256", "gost-256-b")]
    assert check(bench, lines, {"grid": {"backend": "gmp"}}) == "2 passed, 0 failed, 0 skipped"
    version = re.search(r"(\d+)\.(\d+)", bench.plan({"backend": "nettle"})["kernel"]["libraries"]["nettle"])
    passed = 2 if (int(version[1]), int(version[2])) >= (3, 9) else 0
    totals = check(bench, lines, {"grid": {"backend": "nettle"}})
    assert totals == f"{passed} passed, 0 failed, {2 - passed} skipped"


def test_a_nettle_without_the_small_curves_keeps_the_others(bench, monkeypatch):
    """As Fedora builds it. Here the two functions of a copy are renamed."""
    bench.need("nettle", "P-256")
    library = Path(bench.plan({"backend": "nettle"})["kernel"]["libraries"]["nettle"].split(", ")[1])
    code = re.sub(rb"(nettle_get_secp_(192|224))r1", rb"\1xx", library.read_bytes())
    (bench.folder / re.match(r".*\.so\.\d+", library.name)[0]).write_bytes(code)
    monkeypatch.setenv("LD_LIBRARY_PATH", str(bench.folder))
    assert bench.refusal({"backend": "nettle", "curve": "P-256"}) is None
    assert bench.refusal({"backend": "nettle", "curve": "P-224"}).startswith("nettle has only P-256, P-384")


def run_one_job(bench, grid) -> tuple[dict, list[tuple[dict, dict]]]:
    """The plan, and each cell with its record. The job fails if any timed answer is wrong."""
    plan = bench.plan(grid)
    job = str(plan["jobs"][0]["id"])
    done = bench.call("measure", bench.write("plan.json", plan), "--job", job, "--out", "raw.json")
    assert done.returncode == 0, done.stderr
    records = json.loads((bench.folder / "raw.json").read_text())["ecbench"]["cells"]
    records = {record["cell"]: record for record in records}
    return plan, [(cell, records[number]) for number, cell in enumerate(plan["cells"])]


def test_every_operation_is_timed_checked_and_described(bench, backend):
    operations = ["scalar-mul", "base-mul", "public-keygen", "sign", "verify"]
    plan, cells = run_one_job(
        bench, {"backend": backend, "curve": CURVES[backend][0], "operation": operations}
    )
    assert any(character.isdigit() for character in plan["kernel"]["libraries"][backend])
    assert all(record["checked"] for _, record in cells)

    expected = dict.fromkeys(operations, backend != "libgcrypt") | {"verify": False}
    if backend == "gost-engine":
        expected["sign"] = False
    assert {cell["operation"]: record["constant_time"] for cell, record in cells} == expected


def test_tuned_signs_with_every_kind_of_nonce_alone_and_in_lanes(bench):
    nonces = ["drawn", "given", "rfc6979"]
    grid = {"backend": "tuned", "curve": "P-192", "operation": "sign", "nonce": nonces, "batch": [1, 5]}
    _, cells = run_one_job(bench, grid)
    assert [bool(record["checked"]) for _, record in cells] == [True] * 6


def test_libgcrypt_derives_the_nonces_of_rfc_6979(bench):
    bench.need("libgcrypt", "P-192")
    grid = {"backend": ["libgcrypt", "gmp"], "curve": "P-192", "operation": "sign", "nonce": "rfc6979"}
    _, cells = run_one_job(bench, grid)
    assert [bool(record["checked"]) for _, record in cells] == [True] * 2


@pytest.mark.parametrize(
    ("name", "cell", "reason"),
    [
        ("tuned", {"operation": "multi-mul", "batch": 2}, "tuned computes one sum at a time"),
        ("tuned", {"operation": "field-mul"}, "tuned offers only scalar-mul"),
        ("openssl", {"operation": "verify", "curve": "gost-256-b"}, "openssl has no GOST signatures"),
        ("openssl", {"operation": "sign", "nonce": "given"}, "openssl draws its own nonces"),
        ("aws-lc", {"curve": "gost-256-a"}, "aws-lc takes only curves of prime order"),
        ("aws-lc", {"operation": "sign", "nonce": "rfc6979"}, "aws-lc has no RFC 6979"),
        ("nettle", {"curve": "gost-256-a"}, "nettle has only P-"),
        ("nettle", {"operation": "sign", "scheme": "gost"}, "nettle has only this curve's own scheme"),
        ("libgcrypt", {"operation": "sign", "nonce": "given"}, "libgcrypt makes its own nonces"),
        ("gost-engine", {"curve": "P-256"}, "gost-engine has only the GOST curves"),
        ("crypto-mb", {"curve": "P-224"}, "crypto-mb has only P-256, P-384 and P-521"),
    ],
)
def test_what_a_back_end_lacks_is_skipped_with_the_reason(bench, name, cell, reason):
    bench.need(name, CURVES[name][0])
    assert bench.refusal({"backend": name, **cell}).startswith(reason)


def test_a_curve_is_known_by_its_parameters_and_not_by_its_name(bench, backend):
    parameters = bench.parameters(CURVES[backend][0])
    gx, gy = Textbook("", **parameters).multiple(2)
    variants = {"renamed": parameters, "moved": parameters | {"gx": gx, "gy": gy}}
    curves = [hexadecimal(values) | {"name": name, "h": values["h"]} for name, values in variants.items()]
    file = bench.write("curves.yaml", {"curves": curves})

    assert bench.refusal({"backend": backend, "curve": "renamed"}, curves=file) is None
    products = Textbook("moved", **variants["moved"]).lines()[:4]
    takes_any_curve = backend in {"tuned", "openssl", "aws-lc", "libgcrypt"}
    totals = "4 passed, 0 failed, 0 skipped" if takes_any_curve else "0 passed, 0 failed, 4 skipped"
    assert check(bench, products, {"grid": {"backend": backend}, "curves": file}) == totals


@pytest.mark.parametrize("study", ["peers", "batch"])
def test_the_studies_set_tuned_against_peers_on_the_same_work(bench, study):
    for peer in ("nettle", "gost-engine"):
        bench.need(peer, "gost-256-b")
    plan = bench.plan_file(CONFIGS / "studies" / f"{study}.yaml")
    cells, nonces = plan["cells"], set()
    if not any(cell["backend"] == "tuned" for cell in cells):
        pytest.skip("the batches need a CPU with AVX2")
    for cell, baselines in zip(cells, plan["baselines"], strict=True):
        for rival in (cells[number] for number in baselines if cell["backend"] == "tuned"):
            assert rival["backend"] != "tuned"
            assert all(rival[axis] == cell[axis] for axis in ("curve", "operation", "scheme", "nonce"))
            nonces.add(cell["nonce"])
    assert nonces == {None, "given", "drawn"}
