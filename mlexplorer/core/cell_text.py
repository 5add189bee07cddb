"""Text on its way between a table and a spreadsheet."""

import re
from typing import Any

_FORMULA = re.compile(r"[\t\r\n]|\s*[-=+@\uff1d\uff0b\uff0d\uff20]")
_NEGATIVE = re.compile(r"-[0-9]+(?:\.[0-9]+)?(?:e[-+][0-9]+)?")  # a number, in a column with words
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-", ",")
_WRITTEN = re.compile(
    r"(?P<sign>[-+−]?)(?:(?:(?P<factor>[0-9](?:\.[0-9]+)?)×)?10(?P<power>⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+)"
    r"|(?P<digits>[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?))(?P<percent>%?)"
)


def as_text(cell: Any) -> Any:
    """A spreadsheet would run text that starts with =, +, - or @ as a formula."""
    is_formula = isinstance(cell, str) and _FORMULA.match(cell) and not _NEGATIVE.fullmatch(cell)
    return f"'{cell}" if is_formula else cell


def for_spreadsheet(text: str) -> str:
    """A number as `wording` writes it becomes one that a spreadsheet reads; text stays text."""
    written = _WRITTEN.fullmatch(text)
    return _plain(written) + written["percent"] if written else as_text(text)


def sort_key(text: str, is_number: bool) -> tuple[int, float, str]:
    """Numbers by size, then words, then blanks. With `is_number`, words around one are ignored."""
    if written := (_WRITTEN.search if is_number else _WRITTEN.fullmatch)(text):
        return 0, float(_plain(written)), ""
    return 1 if text else 2, 0, text.casefold()


def _plain(written: re.Match[str]) -> str:
    size = written["digits"] or f"{written['factor'] or 1}e{written['power']}"
    return (written["sign"].strip("+") + size).translate(_LOWERED)
