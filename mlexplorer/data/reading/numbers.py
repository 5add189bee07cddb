"""Numbers as people write them in cells."""

import math
import re
from collections.abc import Collection
from functools import lru_cache

MISSING = frozenset(
    {"", "na", "n/a", "#n/a", "nan", "?"}
    | {sign + word for sign in ("", "+", "-", "−") for word in ("inf", "infinity", "∞")}
)
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_CURRENCY = "[$€£¥₹]"
_DRESSED = re.compile(
    rf"(?P<open>\()?(?P<sign>[-+−–])?\s?(?:{_CURRENCY}\s?)?(?P<inner>[-−])?"
    r"(?P<digits>[0-9.,](?:[0-9.,'’\s]*[0-9.,])?)(?:[eE](?P<power>[-+−]?[0-9]{1,4}))?"
    rf"\s?(?:(?P<percent>%)|{_CURRENCY})?(?(open)\))"
)


def _digits(decimal: str, thousands: str) -> re.Pattern[str]:
    # Groups of two before the last group of three are India's.
    groups = rf"[1-9][0-9]{{0,2}}(?P<mark>[{thousands}'’\s])(?:[0-9]{{2,3}}(?P=mark))*[0-9]{{3}}"
    return re.compile(rf"(?=.*[0-9])(?P<whole>{groups}|[0-9]*)(?:[{decimal}](?P<part>[0-9]*))?")


_DIGITS = {"point": _digits(".", ","), "comma": _digits(",", ".")}


def is_missing(cell: str) -> bool:
    return cell.casefold() in MISSING


def number_in(cell: str, decimal: str) -> float | None:
    """The value with that decimal mark, or None. 45% is 0.45, and (3) is −3."""
    cell = cell if cell.isascii() else cell.translate(_FULL_WIDTH)
    dressed = _DRESSED.fullmatch(cell) if len(cell) < 400 else None
    digits = dressed and _DIGITS[decimal].fullmatch(dressed["digits"])
    if not (dressed and digits):
        return None
    whole = re.sub("[^0-9]", "", digits["whole"]) if digits["mark"] else digits["whole"]
    power = int((dressed["power"] or "0").replace("−", "-")) - 2 * bool(dressed["percent"])
    value = float(f"0{whole}.{digits['part'] or 0}e{power}")
    negative = dressed["open"] or dressed["inner"] or dressed["sign"] not in (None, "+")
    return math.nan if math.isinf(value) else -value if negative else value


@lru_cache(maxsize=4096)
def is_number(cell: str) -> bool:
    return number_in(cell, "point") is not None or number_in(cell, "comma") is not None


def decimal_evidence(cells: Collection[str]) -> tuple[str | None, str]:
    """The decimal mark that a column's cells prove, and else one that reads two ways, if any."""
    votes = dict.fromkeys(_DIGITS, 0)
    twofold = ""
    for cell in cells:
        if "." not in cell and "," not in cell:
            continue
        readable = [mark for mark in votes if number_in(cell, mark) is not None]
        if len(readable) == 2:
            twofold = twofold or cell
        elif readable:
            votes[readable[0]] += 1
            if votes[readable[0]] == 100:
                break
    if any(votes.values()):
        return max(votes, key=votes.__getitem__), ""
    return None, twofold
