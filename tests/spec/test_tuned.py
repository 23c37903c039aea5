"""What a plan says of `tuned`."""

import json
from pathlib import Path

import yaml

AWKWARD = Path(__file__).parents[1] / "tuned" / "specimens" / "awkward.yaml"


def test_the_plan_says_what_tuned_chose_for_each_curve(planner):
    grid = [
        {"backend": "tuned", "isa": "portable", "curve": ["secp256k1", "brainpoolP256r1"]},
        {
            "backend": "tuned",
            "isa": "portable",
            "curve": "curve25519",
            "operation": ["sign", "agree"],
            "batch": 8,
        },
        {"backend": "montgomery", "curve": "P-256"},
    ]
    spec = planner.write("s.yaml", json.dumps({"grid": grid}))
    choices = planner.plan_file(spec)["choices"]
    assert [choice.split("\n  ") for choice in choices] == [
        [
            "On brainpoolP256r1, tuned uses:",
            "Jacobian formulas with a = -3, on an isomorphic curve",
            "4 words, reduced by general Montgomery steps",
        ],
        [
            "On curve25519, tuned uses:",
            "complete Edwards formulas with a = -1",
            "portable lanes of 5 limbs of 52 bits, reduced by a fold",
            "Montgomery's ladder",
        ],
        [
            "On secp256k1, tuned uses:",
            "Jacobian formulas with a = 0, and GLV",
            f"4 words, reduced by a fold with {2**32 + 977}",
        ],
    ]
    assert all(line in planner.output("plan", spec) for line in choices)


def test_a_curve_reaches_the_compiler_as_numbers_alone(planner):
    """A piece's key covers all that the compiler is given."""

    def pieces(number, name):
        curve = yaml.safe_load(AWKWARD.read_text())["curves"][number] | {"name": name, "note": name}
        planner.write("c.yaml", json.dumps({"curves": [curve | {"h": hex(curve["h"])}]}))
        grid = {"backend": "tuned", "isa": "portable", "curve": name}
        return planner.plan(json.dumps({"curves": "c.yaml", "grid": grid}))["kernel"]["modules"]

    assert pieces(0, "mine") == pieces(0, '"; #error $(x)') != pieces(1, "mine")


def test_a_prime_outside_the_range_is_skipped_with_the_reason(planner):
    # y^2 = x^3 + x has p + 1 points where p is 3 modulo 4.
    n = 2**89 - 1
    curves = [
        {"name": f"c{p.bit_length()}", "p": hex(p), "a": 1, "b": 0, "n": hex(n), "h": hex((p + 1) // n)}
        for p in ((2**70 - 436) * n - 1, (2**488 - 4144) * n - 1)
    ]
    planner.write("c.yaml", json.dumps({"curves": curves}))
    grid = {"backend": ["tuned", "gmp"], "curve": [curve["name"] for curve in curves]}
    skipped = planner.plan(json.dumps({"curves": "c.yaml", "grid": grid}))["skipped"]
    assert [(cell["bits"], cell["reason"]) for cell in skipped] == [
        (bits, "tuned takes primes of 160 to 576 bits") for bits in (159, 577)
    ]
