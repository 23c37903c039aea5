"""An author's own LaTeX among other text, and its readable form. Nothing here runs LaTeX.

A label travels through headings and sentences that are plain text. So each word of LaTeX stands between two
marks, until the text is written out. Only a table or chart whose `tex` is set has its marks obeyed.
"""

import re
import textwrap
import unicodedata
from collections import deque
from collections.abc import Callable, Iterator

from ecbench.report.text import CLOSE_TEX, LATEX_ACCENTS, OPEN_TEX, latex, one_line

_MARKED = re.compile(f"{OPEN_TEX}([^{CLOSE_TEX}]*){CLOSE_TEX}")
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|---?|``|''|.")
_MATH_ENDS = ("$", r"\(", r"\)")
_SILENT = "! - / @ left right big Big bf it em rm sf tt sc bfseries itshape small xspace"
_DEEPEST = 50
_PRIVATE = 0xF0000  # the first of a plane of characters that `one_line` lets into no text


def _pairs(words: str) -> dict[str, str]:
    return {"\\" + word[:-1]: word[-1] for word in words.split()}


_SIGNS = {
    **_pairs(
        "cdot· times× pm± mp∓ le≤ leq≤ ge≥ geq≥ ne≠ neq≠ approx≈ equiv≡ sim∼ in∈ to→ rightarrow→ leftarrow← "
        "gets← mapsto↦ infty∞ sum∑ prod∏ oplus⊕ otimes⊗ ellℓ ldots… dots… cdots⋯ lceil⌈ rceil⌉ "
        "lfloor⌊ rfloor⌋ langle⟨ rangle⟩ mid| ast* star⋆ circ∘ prime′ dagger† dag† ddagger‡ S§ textmuµ "
        "lambdaλ LambdaΛ ssß oø lł textbackslash\\ textless< textgreater>"
    ),
    **{rf"\{name}": f"{name} " for name in ("log", "ln", "exp", "max", "min", "gcd", "mod", "bmod")},
    **dict.fromkeys([r"\,", r"\;", r"\:", r"\ ", "\\\\", r"\quad", r"\qquad", "~"], " "),
    **{"\\" + name: "" for name in _SILENT.split()},
    "--": "\N{EN DASH}",
    "---": "\N{EM DASH}",
    "``": "“",
    "''": "”",
}
_ACCENTS = {"\\" + name: mark for mark, name in LATEX_ACCENTS.items()} | _pairs(
    "hat\u0302 tilde\u0303 bar\u0304"
)
_SCRIPTS = {
    "^": dict(zip("0123456789+−=()ikmnw", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁱᵏᵐⁿʷ", strict=True)),
    "_": dict(zip("0123456789+−=()ijkmnpx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ᵢⱼₖₘₙₚₓ", strict=True)),
}


def _nesting(source: str) -> Iterator[tuple[str, int, bool]]:
    """Each token, with the depth of braces after it and whether a formula is open."""
    depth, math = 0, False
    for token in _TOKEN.findall(source):
        depth += {"{": 1, "}": -1}.get(token, 0)
        math ^= token in _MATH_ENDS
        yield token, depth, math


def fault(source: str) -> str:
    """Why this LaTeX would spoil the file around it; empty if it would not."""
    depth, math = 0, False
    for token, depth, math in _nesting(one_line(source)):  # noqa: B007
        if token in ("%", "#"):
            return rf"a bare {token} (write \{token})"
        if token in ("\\", OPEN_TEX, CLOSE_TEX):
            return f"a stray {token}"
        if depth > _DEEPEST:
            return f"braces more than {_DEEPEST} deep"
        if depth < 0:
            break
    return "a brace without its partner" if depth else "a $ without its partner" if math else ""


def authored(source: str) -> str:
    """Marks the text as LaTeX, word by word so that lines can be broken. With a `fault` it stays text."""
    if fault(source):
        return source
    words = [""]
    for token, depth, math in _nesting(one_line(source)):
        if token == " " and not depth and not math:
            words.append("")
        else:
            words[-1] += token
    return " ".join(OPEN_TEX + word + CLOSE_TEX for word in words if word)


def converted(text: str, plain: Callable[[str], str], tex: Callable[[str], str]) -> str:
    """With `tex` applied to the author's LaTeX, and `plain` to what stands between."""
    return "".join((tex if n % 2 else plain)(part) for n, part in enumerate(_MARKED.split(text)))


def typeset(text: str) -> str:
    """As LaTeX."""
    source = converted(one_line(text), lambda part: " ".join(map(latex, part.split(" "))), str)
    # After a line's end, a bracket or star would be read as an argument of that command.
    return "{}" + source if source.startswith(("[", "*")) else source


def readable(text: str) -> str:
    """As plain text."""
    return converted(text, str, spelt_out)


def spelt_out(source: str) -> str:
    r"""LaTeX in Unicode: `$\lambda_2 \le 2^{8}$` gives λ₂ ≤ 2⁸."""
    reader = _Reader(source)
    return unicodedata.normalize("NFC", " ".join(reader.group().split()))


class _Reader:
    def __init__(self, source: str) -> None:
        self.tokens = deque(_TOKEN.findall(source))
        self.math = False
        self.depth = 0

    def group(self) -> str:
        parts = []
        while self.tokens and self.tokens[0] != "}":
            parts.append(self._item())
        if self.tokens:
            self.tokens.popleft()
        return "".join(parts)

    def _argument(self) -> str:
        while self.tokens and self.tokens[0] == " ":
            self.tokens.popleft()
        return self._item() if self.tokens and self.depth < _DEEPEST else ""

    def _item(self) -> str:
        self.depth += 1
        text = self._meaning(self.tokens.popleft())
        self.depth -= 1
        return text

    def _meaning(self, token: str) -> str:
        if token == "{":
            return self.group() if self.depth < _DEEPEST else ""
        if token in _MATH_ENDS:
            self.math = not self.math
            return ""
        if token in _SIGNS:
            return _SIGNS[token]
        if token in _SCRIPTS and self.math:
            script = self._argument()
            if set(script) <= _SCRIPTS[token].keys():
                return "".join(map(_SCRIPTS[token].__getitem__, script))
            return token + _bracketed(script)
        if token.startswith("\\"):
            return self._command(token)
        return "\N{MINUS SIGN}" if token == "-" and self.math else token

    def _command(self, token: str) -> str:
        name = token[1:]
        if token in _ACCENTS:
            return self._argument() + _ACCENTS[token]
        if not name.isalpha():
            return name
        if name in ("frac", "tfrac", "dfrac"):
            return f"{_bracketed(self._argument())}/{_bracketed(self._argument())}"
        if name == "sqrt":
            return "√" + _bracketed(self._argument())
        if name in ("cite", "ref", "eqref"):
            return f"[{self._argument()}]"
        case = "CAPITAL" if name[0].isupper() else "SMALL"
        if greek := _character(f"GREEK {case} LETTER {name.removeprefix('var')}"):
            return greek
        # Most others choose a font for their argument. An author's own, such as \ours, says most by its name.
        return (self._argument() if self.tokens and self.tokens[0] == "{" else "") or (
            "" if name.startswith("math") else name
        )


def _character(name: str) -> str:
    try:
        return unicodedata.lookup(name.upper())
    except KeyError:
        return ""


def _bracketed(text: str) -> str:
    return text if text.isalnum() or len(text) == 1 else f"({text})"


def length(text: str) -> int:
    """In characters as a reader sees them."""
    return len(readable(text))


def lines_of(text: str, characters: int, most: int | None = None) -> list[str]:
    """Broken at its commas, if that takes no more than `most` lines. A word of LaTeX stays whole."""
    words: dict[str, str] = {}

    def stand_in(word: re.Match[str]) -> str:
        words[key := chr(_PRIVATE + len(words))] = word[0]
        return key * min(max(1, length(word[0])), characters)

    def wrap(line: str, most: int | None = None) -> list[str]:
        return textwrap.wrap(line, characters, max_lines=most, placeholder="…", break_on_hyphens=False)

    line, no_break = _MARKED.sub(stand_in, text), "\N{NO-BREAK SPACE}"
    found = wrap(", ".join(p.replace(" ", no_break) if len(p) < characters else p for p in line.split(", ")))
    if most is not None and len(found) > most:
        found = wrap(line, most)
    restored = ("".join(words.pop(c, "") if ord(c) >= _PRIVATE else c for c in line) for line in found)
    return [line.replace(no_break, " ") for line in restored if line]
