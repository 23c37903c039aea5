"""Users' text made safe for file names, Markdown and LaTeX. (Jinja escapes it for HTML.)"""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

_LONGEST_NAME = 80
# They enclose an author's own LaTeX; see markup.py.
OPEN_TEX, CLOSE_TEX = "\N{TOP LEFT HALF BRACKET}", "\N{TOP RIGHT HALF BRACKET}"

_LATEX_SYMBOLS = {
    **{symbol: "\\" + symbol for symbol in "#$%&_{}"},
    # A bracket or star after a line's end or a rule would be read as an argument of that command.
    **{symbol: "{" + symbol + "}" for symbol in "[]*"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': "''",
    "`": "{`}",
    "ß": r"\ss{}",
    "ø": r"\o{}",
    "ł": r"\l{}",
    "†": r"$\dagger$",
    "±": r"$\pm$",
    "×": r"$\times$",
    "µ": r"$\mu$",
    "≤": r"$\le$",
    "≥": r"$\ge$",
    "²": "$^2$",
    "³": "$^3$",
    "\N{MINUS SIGN}": "$-$",
    "\N{EN DASH}": "--",
    "\N{EM DASH}": "---",
    "\N{LEFT SINGLE QUOTATION MARK}": "{`}",
    "\N{RIGHT SINGLE QUOTATION MARK}": "'",
    "\N{LEFT DOUBLE QUOTATION MARK}": "``",
    "\N{RIGHT DOUBLE QUOTATION MARK}": "''",
}
# Combining marks that LaTeX's default font encoding can put on a letter.
LATEX_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
)


def one_line(text: str) -> str:
    """The text with each run of white space or control characters as one space."""
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())


def slug(text: str) -> str:
    """Lower-case ASCII letters, digits and hyphens: fit for a file's name, a LaTeX label or an anchor."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    return re.sub(r"[^a-z0-9]+", "-", plain)[:_LONGEST_NAME].strip("-") or "unnamed"


def study_key(name: str) -> str:
    """The slug, and a short hash if that drops letters: one paper may read the files of several studies."""
    letters = sum(char.isalnum() for char in unicodedata.normalize("NFKD", name))
    key = slug(name)
    if key != "unnamed" and letters == sum(map(str.isalnum, key)):
        return key
    return f"{key}-{_short_hash(name)}"


def _short_hash(text: str) -> str:
    return hashlib.sha256(unicodedata.normalize("NFC", text).encode()).hexdigest()[:6]


def name_key(name: str) -> str:
    """For a file, label or macro: the slug, and a short hash if the name has letters that ASCII lacks."""
    return slug(name) if name.isascii() and any(map(str.isalnum, name)) else study_key(name)


def keys_apart(keys: Mapping[str, str]) -> dict[str, str]:
    """From names to their keys. A key that several share, as C_1 and C.1 do, gets each name's own hash.

    Numbers would depend on the order, and a paper would then quote another figure once the spec is sorted.
    """
    uses = Counter(keys.values())
    return {name: key if uses[key] == 1 else f"{key}-{_short_hash(name)}" for name, key in keys.items()}


def numbered(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """The names, with -2, -3 and so on after those that came before or are taken."""
    seen, result = set(taken), []
    for name in names:
        unique, number = name, 1
        while unique in seen:
            number += 1
            unique = f"{name}-{number}"
        seen.add(unique)
        result.append(unique)
    return result


def listing(items: Sequence[str], most: int = 6) -> str:
    """'a, b and c', with the items past `most` counted."""
    shown = [*items[:most], f"{len(items) - most} more"] if len(items) > most else list(items)
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def sentences(*parts: str) -> str:
    """Those that are not empty, each with a stop at its end."""
    stops = tuple(stop + end for stop in ".?!" for end in ("", CLOSE_TEX))
    return " ".join(part if part.endswith(stops) else part + "." for part in map(one_line, parts) if part)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "es" if noun.endswith("s") else "s")


def markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&$~#])", r"\\\1", one_line(text))


def latex(text: str) -> str:
    return "".join(map(_latex_character, unicodedata.normalize("NFC", one_line(text))))


def _latex_character(char: str) -> str:
    if char in _LATEX_SYMBOLS or char.isascii():
        return _LATEX_SYMBOLS.get(char, char)
    parts = unicodedata.normalize("NFD", char)
    letter, marks = parts[0], parts[1:]
    if letter.isascii() and letter.isalpha() and marks in LATEX_ACCENTS:
        return f"\\{LATEX_ACCENTS[marks]}{{{letter}}}"
    # XeTeX and LuaTeX, which define \Umathchar, take any script. pdfTeX gets the code point instead.
    return rf"{{\ifdefined\Umathchar {char}\else [U+{ord(char):04X}]\fi}}"
