"""How a study's claims fared in all, in the words that the terminal, the index and a bundle share."""

from collections import Counter
from collections.abc import Sequence

from ecbench.report.text import counted, listing
from ecbench.store.files import Json

VERDICTS = ("supported", "contradicted", "inconclusive", "untestable")
READING = "A reading is one way to fill in what a claim leaves open."
_PARTLY = "supported under some readings only"


def by_statement(verdicts: Sequence[Json]) -> dict[tuple[str, str], list[Json]]:
    """The rows of `read_verdicts`, by their claim's id and words."""
    statements: dict[tuple[str, str], list[Json]] = {}
    for row in verdicts:
        statements.setdefault((row["id"], row["claim"]), []).append(row)
    return statements


def _standing(readings: Sequence[Json]) -> str:
    """A claim is contradicted only if no reading that could be tested leaves it a chance."""
    found = {row["verdict"] for row in readings} - {"untestable"}
    if len(found) > 1:
        return _PARTLY if "supported" in found else "inconclusive"
    return str(found.pop()) if found else "untestable"


def tally(verdicts: Sequence[Json]) -> str:
    """Such as "6 claims: 5 supported and 1 inconclusive"."""
    counts = Counter(map(_standing, by_statement(verdicts).values()))
    order = [VERDICTS[0], _PARTLY, *VERDICTS[1:]]
    parts = [f"{counts[standing]} {standing}" for standing in order if counts[standing]]
    return f"{counted(counts.total(), 'claim')}: {listing(parts)}"
