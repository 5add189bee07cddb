"""How a table or a file of baskets is laid out."""

from dataclasses import dataclass

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "none": "\x1f"}
DECIMALS = ("point", "comma")
BASKET_LAYOUTS = {
    "lines": "A line per basket",
    "pairs": "Rows of basket and item",
    "flags": "A 0/1 table",
}


@dataclass(frozen=True)
class Layout:
    """Given to a reader, None means "find out". Given back, it means "does not apply"."""

    separator: str | None = None
    decimal: str | None = None
    header: int | None = None  # its line, from 1; 0 where there is none
    baskets: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()  # all that the workbook has


FOUND = Layout()
