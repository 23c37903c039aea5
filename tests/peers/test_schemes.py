"""Key agreement and the newer signatures, on our back ends and on the peers."""

import json

import pytest

from peers import standards
from peers.test_backends import check, run_one_job
from peers.textbook import Textbook

OURS = {"backend": "montgomery"}
TUNED = {"backend": "tuned", "isa": "all", "batch": [1, 11]}
SYSTEMS = ["jacobian", "complete", "edwards", "twisted-edwards"]
SIGNING = ["public-keygen", "sign", "verify"]
# What each library offers: the scheme, with its curves.
XDH, X25519 = ("xdh", ["curve25519", "curve448"]), ("xdh", ["curve25519"])
EDDSA, SM2, ECDH = ("eddsa", ["curve25519"]), ("sm2", ["SM2"]), ("ecdh", ["P-256"])
OFFERS = {
    "tuned": [XDH, EDDSA, SM2, ECDH, ("bip340", ["secp256k1"])],
    "openssl": [XDH, EDDSA, SM2, ECDH],
    "aws-lc": [X25519, EDDSA, ECDH],
    "nettle": [XDH, EDDSA, ECDH],
    "libgcrypt": [XDH, EDDSA, SM2, ECDH],
    "crypto-mb": [X25519, EDDSA, SM2, ("ecdh", ["P-256", "SM2"])],
    "libsodium": [X25519, EDDSA],
    "libsecp256k1": [(scheme, ["secp256k1"]) for scheme in ("bip340", "ecdsa", "ecdh")],
}
PAIRINGS = [(peer, scheme, curve) for peer in OFFERS for scheme, curves in OFFERS[peer] for curve in curves]


def lines_of(bench, scheme: str, name: str) -> list[dict]:
    if scheme == "xdh":
        return standards.xdh_edge_lines(name)
    if scheme == "eddsa":
        return standards.eddsa_lines(bytes(32), b"") + standards.eddsa_lines(bytes(range(32)), b"x" * 300)
    curve = Textbook(name, **bench.parameters(name))
    if scheme == "bip340":  # y is even for the first key, and odd for the second
        first = standards.bip340_lines(curve, 1, b"", bytes(32))
        return first + standards.bip340_lines(curve, curve.n - 1, b"x" * 300, bytes(range(32)))
    if scheme == "sm2":
        return standards.sm2_lines(curve, curve.n - 2, curve.n // 3, 2**256 - 5)
    return standards.ecdh_lines(curve) if scheme == "ecdh" else curve.lines()


def all_pass(lines, skipped=0) -> str:
    return f"{len(lines) - skipped} passed, 0 failed, {skipped} skipped"


@pytest.mark.parametrize("curve", standards.MONTGOMERY)
def test_xdh_is_right_for_small_orders_the_twist_and_keys_that_are_not_canonical(bench, curve):
    lines = standards.xdh_edge_lines(curve)
    assert {set(line["expect"]["shared"]) == {"0"} for line in lines} == {True, False}
    for system in SYSTEMS:
        grid = OURS | {"coordinates": system, "table": ["timed", "untimed"]}
        assert check(bench, lines, {"grid": grid}) == all_pass(lines), system


def torsion_lines() -> list[dict]:
    mixed = [(11, 7, 1, 3), (11, 7, 2, 4), (11, 7, 4, 0)]
    small = [(0, 7, 1, 0), (0, 0, 3, 5), (0, 7, 4, 4)]
    lines = [standards.eddsa_torsion_line(*case, valid) for case in mixed + small for valid in (True, False)]
    return [*lines, standards.eddsa_torsion_line(0, 7, 0, 0, True)]


def test_an_ed25519_key_outside_the_subgroup_gets_one_verdict_or_a_reason(bench):
    lines = torsion_lines()
    grid = OURS | {"coordinates": ["jacobian", "edwards"], "joint": ["separate", "interleaved-wnaf"]}
    assert check(bench, lines, {"grid": grid}) == all_pass(lines)
    assert check(bench, lines, {"grid": TUNED}) == all_pass(lines)
    spec = bench.write("spec.yaml", {"grid": OURS | {"coordinates": "twisted-edwards"}})
    done = bench.call("check", bench.write("lines.jsonl", *lines), "--spec", spec)
    assert done.stdout.endswith(all_pass(lines, len(lines)) + "\n")
    assert "in twisted-edwards coordinates takes only points of order n" in done.stderr


def test_ed25519_has_no_cofactor_and_takes_only_canonical_strings(bench):
    p, little, line = standards.P, standards.little, standards.eddsa_torsion_line
    plain = standards.eddsa_lines(bytes(32), b"")[1]
    s = int.from_bytes(bytes.fromhex(plain["signature"][64:]), "little") + standards.N
    lines = [
        line(11, 0, 0, 0, True),  # R is the neutral element
        line(11, 7, 0, 4, False),
        line(11, 0, 0, 0, True, r=little(p + 1)),
        line(11, 0, 0, 0, True, r=little(1 + 2**255)),
        line(0, 7, 0, 0, True, key=little(p + 1)),
        line(0, 7, 0, 0, True, key=little(1 + 2**255)),
        line(0, 7, 0, 0, True, key=little(2)),  # no point has this y
        plain | {"signature": plain["signature"][:64] + little(s).hex(), "expect": {"valid": False}},
    ]
    for system in SYSTEMS:
        assert check(bench, lines, {"grid": OURS | {"coordinates": system}}) == all_pass(lines), system
    assert check(bench, lines, {"grid": TUNED}) == all_pass(lines)


@pytest.mark.parametrize(
    ("scheme", "curve"), [("eddsa", "curve25519"), ("bip340", "secp256k1"), ("sm2", "SM2"), ("ecdh", "P-256")]
)
def test_our_answers_are_the_standards(bench, scheme, curve):
    lines = lines_of(bench, scheme, curve)
    grid = [
        OURS | {"key_table": ["timed", "untimed"]},
        OURS | {"method": "lim-lee", "joint": ["separate", "jsf"]},
        TUNED,
    ]
    assert check(bench, lines, {"grid": grid}) == all_pass(lines)


@pytest.mark.parametrize(("peer", "scheme", "curve"), PAIRINGS)
def test_a_peer_gives_the_standards_answers(bench, peer, scheme, curve):
    bench.need(peer, curve)
    lines = lines_of(bench, scheme, curve)
    # Two draw their own nonces, and the third takes no digest.
    skipped = {"openssl": 1, "libgcrypt": 1, "crypto-mb": len(lines)}.get(peer, 0) if scheme == "sm2" else 0
    # The known faults of docs/peers.md.
    skipped += (peer, scheme) == ("crypto-mb", "xdh")
    if (peer, curve) == ("libgcrypt", "curve448"):
        lines = [line for line in lines if line["public"] != "ff" * 56]
    assert check(bench, lines, {"grid": {"backend": peer}}) == all_pass(lines, skipped)


@pytest.mark.parametrize(("peer", "scheme", "curve"), PAIRINGS)
def test_a_peer_is_timed_beside_us_on_the_same_inputs(bench, peer, scheme, curve):
    bench.need(peer, curve)
    operations = ["agree"] if scheme.endswith("dh") else SIGNING
    grid = {"backend": [peer, "montgomery"], "scheme": scheme, "curve": curve, "operation": operations}
    _, cells = run_one_job(bench, grid)
    assert [bool(record["checked"]) for _, record in cells] == [True] * 2 * len(operations)


def test_libsecp256k1_signs_like_us_with_a_given_or_derived_nonce(bench):
    bench.need("libsecp256k1", "secp256k1")
    grid = {"backend": ["libsecp256k1", "montgomery"], "curve": "secp256k1", "operation": "sign"}
    _, cells = run_one_job(bench, grid | {"nonce": ["given", "rfc6979"]})
    assert [bool(record["checked"]) for _, record in cells] == [True] * 4


def test_the_default_scheme_follows_the_operation_and_the_curve(bench):
    curves = ["curve25519", "curve448", "SM2", "secp256k1"]
    cells = bench.plan({"operation": ["agree", "sign"], "curve": curves})["cells"]
    assert [cell["scheme"] for cell in cells] == [
        "xdh",
        "xdh",
        "ecdh",
        "ecdh",
        "eddsa",
        "ecdsa",
        "sm2",
        "ecdsa",
    ]
    assert [cell["nonce"] for cell in cells[4:]] == [None, "drawn", "drawn", "drawn"]
    assert {cell["table"] for cell in cells[:4]} == {"timed"}


@pytest.mark.parametrize(
    ("cell", "reason"),
    [
        ({"operation": "agree", "scheme": "xdh"}, "xdh is defined only on curve25519 and curve448"),
        (
            {"operation": "sign", "scheme": "eddsa", "curve": "curve448"},
            "eddsa is defined only on curve25519",
        ),
        (
            {"operation": "sign", "scheme": "bip340", "backend": "tuned"},
            "bip340 is defined only on secp256k1",
        ),
        ({"operation": "sign", "scheme": "ecdh"}, "ecdh is only for agree"),
        ({"operation": "agree", "scheme": "ecdsa"}, "ecdsa is for signatures, not for agree"),
        (
            {"operation": "private-keygen", "curve": "curve25519"},
            "a private key of eddsa is any random bytes",
        ),
    ],
)
def test_a_scheme_that_does_not_fit_is_skipped_with_the_reason(bench, cell, reason):
    assert bench.refusal(cell).startswith(reason)


def test_the_counts_hold_the_roots_and_the_encodings(bench):
    """A key costs a power of 251 squarings, and an encoding one more inversion."""
    grid = OURS | {"curve": "curve25519", "operation": ["verify", "sign"], "scheme": ["ecdsa", "eddsa"]}
    _, cells = run_one_job(bench, grid)
    counts = {(cell["operation"], cell["scheme"]): record for cell, record in cells}

    def more(operation, count):
        return counts[operation, "eddsa"][count] - counts[operation, "ecdsa"][count]

    assert (more("sign", "field_inv"), more("sign", "field_mul"), more("sign", "field_sqr")) == (1, 6, 0)
    assert more("verify", "field_inv") == 1
    assert 251 <= more("verify", "field_sqr") <= 260
    assert more("verify", "field_mul") < 32


def test_sm2_runs_on_a_toy_curve_where_keys_and_nonces_are_often_refused(bench):
    toy = {"name": "toy", "p": "11", "a": "2", "b": "2", "gx": "5", "gy": "1", "n": "13", "h": 1}
    plan = bench.plan(
        {
            "backend": "gmp",
            "curve": "toy",
            "scheme": "sm2",
            "operation": ["sign", "verify"],
            "nonce": ["drawn", "given"],
        },
        curves=bench.write("toy.yaml", {"curves": [toy]}),
    )
    path = bench.write("plan.json", plan)
    for job in plan["jobs"]:
        done = bench.call("measure", path, "--job", str(job["id"]), "--out", f"raw-{job['id']}.json")
        assert done.returncode == 0, done.stderr
        assert all(
            cell["checked"]
            for cell in json.loads((bench.folder / f"raw-{job['id']}.json").read_text())["ecbench"]["cells"]
        )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"public": "09"}, "public: expected 32 bytes, not 1"),
        ({"curve": "P-256"}, "scheme: xdh is defined only on"),
        ({"scheme": "eddsa"}, "scheme: eddsa is for signatures"),
        ({"expect": {"shared": "01" + "00" * 31}}, "expected 01" + "00" * 31 + ", got 0000"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(bench, change, message):
    line = standards.xdh_line("curve25519", 1, 0) | change
    spec = bench.write("spec.yaml", {"grid": OURS})
    done = bench.call("check", bench.write("lines.jsonl", line), "--spec", spec)
    assert done.returncode != 0
    assert message in done.stderr
