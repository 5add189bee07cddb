"""Numbers as people write them in cells."""

import math
import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import filterfalse, islice

NO_LABEL = frozenset({"", "n/a", "#n/a", "nan", "?"})
NO_NUMBER = NO_LABEL.union(
    ("na", "null", "none", ".", "..", "...", "…", "-", "--", "–", "—", ":"),
    ("#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!", "#error!"),
    (sign + word for sign in ("", "+", "-", "−") for word in ("inf", "infinity", "∞")),
)
_CASES = str.lower, str.upper, str.title, str.capitalize
# For pandas. It reads "inf" as a number itself, and would check every number against a listed one.
USUAL_GAPS = frozenset({"NaN", *(case(w) for w in NO_NUMBER if "inf" not in w for case in _CASES)})
_LOSSY = re.compile("0[0-9]{2,}|[0-9]{16,}")
_AS_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("−–’", "--'")
_NUMBER = r"""(?x)
    (?P<open>\()? (?P<sign>[-+]? \s? (?:[$€£¥₹]\s?)? -?) (?=POINT?[0-9])
    (?P<whole> [0-9]*+ | [1-9][0-9]{0,2} (?P<gap>[THOUSANDS'\s])
        (?:[0-9]{2,3}(?P=gap))* [0-9]{3} )  # groups of two are India's
    (?:POINT (?P<part>[0-9]*+))? (?:[eE] (?P<power>[-+]?[0-9]{1,4}))?
    \s? (?:(?P<percent>%) | [$€£¥₹])? (?(open)\))"""
_NUMBERS = {
    decimal: re.compile(_NUMBER.replace("POINT", point).replace("THOUSANDS", thousands))
    for decimal, point, thousands in (("point", "[.]", ","), ("comma", ",", "."))
}


def is_missing(cell: str) -> bool:
    return cell.lower() in NO_NUMBER


def number_in(cell: str, decimal: str) -> float | None:
    """The value with that decimal mark, or None. 45% is 0.45, and (3) is −3."""
    number = _NUMBERS[decimal].fullmatch(cell if cell.isascii() else cell.translate(_AS_ASCII))
    if not number:
        return None
    sign = "-" if number["open"] or "-" in number["sign"] else "+"
    whole = number["whole"].replace(number["gap"] or " ", "")
    power = int(number["power"] or 0) - 2 * bool(number["percent"])
    value = float(f"{sign}{whole}.{number['part'] or 0}e{power}")
    return value if math.isfinite(value) else math.nan


@lru_cache(maxsize=32_768)
def is_number(cell: str) -> bool:
    return number_in(cell, "point") is not None or number_in(cell, "comma") is not None


def are_codes(cells: Collection[float | str]) -> bool:
    """Digits of one length, such as postal codes, that a number would not give back."""
    if not any(isinstance(cell, str) and _LOSSY.fullmatch(cell) for cell in cells):
        return False
    known = [text for text in map(cell_text, cells) if not is_missing(text)]
    return all(map(str.isdigit, known)) and len(set(map(len, known))) == 1


def cell_text(cell: float | str) -> str:
    return cell if isinstance(cell, str) else repr(cell).removesuffix(".0").replace("nan", "")


def unguarded(text: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running text, as in our own exports."""
    return text[1:] if text[:1] == "'" and re.match(r"'\s*[-=+@＝＋－＠]", text) else text


def mostly_numbers(*samples: Iterable[float | str]) -> bool:
    """Judged by the first sample that has any value. A column without one counts as numbers."""
    for sample in samples:
        texts = (cell_text(cell).strip() for cell in sample)
        if known := list(islice(filterfalse(is_missing, texts), 200)):
            return 2 * sum(map(is_number, known)) >= len(known)
    return True


def decimal_evidence(cells: Iterable[str]) -> tuple[str | None, str]:
    """The decimal mark that a column's cells prove, with one of them.

    Where they prove none, the cell is one that reads two ways, if there is any.
    """
    found: dict[str | None, list[str]] = {"point": [], "comma": [], None: []}
    for cell in (cell for cell in cells if "." in cell or "," in cell):
        if marks := [mark for mark in _NUMBERS if number_in(cell, mark) is not None]:
            (votes := found[marks[0] if len(marks) == 1 else None]).append(cell)
            if len(votes) == 100 and len(marks) == 1:
                break
    mark = max(_NUMBERS, key=lambda mark: len(found[mark]))
    return (mark, found[mark][0]) if found[mark] else (None, next(iter(found[None]), ""))
