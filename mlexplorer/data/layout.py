"""How a file of cells or of text is laid out."""

from dataclasses import dataclass

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "none": "\x1f"}
DECIMALS = ("point", "comma")
BASKET_LAYOUTS = {
    "lines": "A line per basket",
    "pairs": "Rows of basket and item",
    "flags": "A 0/1 table",
    "categories": "A table of categories",
}
GUESSED_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1254": "Turkish",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp949": "Korean",
}
# A table has too few letters to guess these as well: € and ° would become Hebrew and Thai.
ENCODINGS = GUESSED_ENCODINGS | {
    "cp950": "Traditional Chinese",
    "cp1255": "Hebrew",
    "cp1257": "Baltic",
    "cp874": "Thai",
    "mac-roman": "Western, of older Macs",
}
Codes = tuple[tuple[str, float], ...]  # numbers, each with its column's name, or "" for all


@dataclass(frozen=True)
class Layout:
    """Given to a reader, None means "find out". Given back, it means "does not apply"."""

    separator: str | None = None
    decimal: str | None = None
    header: int | None = None  # its line, from 1; 0 where there is none
    baskets: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    missing: Codes = ()  # that stand for a missing value
    # These are only given back.
    sheets: tuple[str, ...] = ()  # all that the workbook has
    suspected: Codes = ()  # that may stand for a missing value
    word: str = ""  # as it was read, if the encoding is not Unicode

    @property
    def encoding_notices(self) -> tuple[str, ...]:
        """They quote no cell, so the class may see them."""
        known = ENCODINGS.get(self.encoding or "")
        named = f"{known} ({self.encoding})" if known else self.encoding
        return (f"The file is not Unicode, and is read as {named}.",) if self.word else ()

    @property
    def word_notices(self) -> tuple[str, ...]:
        notice = (
            f"In {self.encoding}, a word reads “{self.word}”. Choose the encoding if that is wrong."
        )
        return (notice,) if self.word else ()


FOUND = Layout()
