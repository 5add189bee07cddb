"""Numbers as people write them in cells."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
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
_MARKS = {"point": (".", ","), "comma": (",", ".")}  # before the decimals, and between thousands
# A number's shape, in which 1 stands for 1 to 9 and $ for any currency. India groups by two digits.
_NUMBER = r"""(?x)
    (?: \$? \ ? (?: (?P<open>\() | [-+] ) )? \ ? (?:\$\ ?)? (?=POINT?[01])
    (?: [01]*+ | 1[01]{0,2} (?P<gap>[THOUSANDS'\ ]) (?:[01]{2,3}(?P=gap))* [01]{3} )
    (?:POINT [01]*+)? (?: [eE][-+]?[01]{1,4} | \ ?[%$] )? (?(open)\ ?\))"""
_NUMBERS = {
    decimal: re.compile(_NUMBER.replace("POINT", f"[{point}]").replace("THOUSANDS", thousands))
    for decimal, (point, thousands) in _MARKS.items()
}
_IN_ASCII = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
    | {code: ord(" ") for code in (*b"\t\n\xa0", *range(0x2000, 0x200B), 0x202F, 0x3000)}
    | str.maketrans("−–’€£¥₹￡￥", "--'$$$$$$")
)

_Table = dict[int, str | None]


def _table(old: str, new: str, deleted: str = "") -> _Table:
    """For `str.translate`: into ASCII, and then with these changes."""
    changes, codes = str.maketrans(old, new, deleted), (*range(128), *_IN_ASCII)
    return {code: chr(_IN_ASCII.get(code, code)).translate(changes) or None for code in codes}


_AS_SHAPE = _table("23456789", "11111111")
_AS_PYTHON = {
    decimal: _table(f"({point}", "-.", f"{thousands}' $)") | dict.fromkeys(map(ord, "%％"), "e-2")
    for decimal, (point, thousands) in _MARKS.items()
}


def is_missing(cell: str) -> bool:
    return cell.lower() in NO_NUMBER


@lru_cache(maxsize=32_768)
def is_number(cell: str) -> bool:
    return bool(_marks_of(cell.translate(_AS_SHAPE)))


def number_in(cell: str, decimal: str) -> float | None:
    """The value with that decimal mark, or None. 45% is 0.45, and (3) is −3."""
    if not (values := numbers_in([cell], decimal)):
        return None
    return values[0] if math.isfinite(values[0]) else math.nan


def numbers_in(cells: Sequence[str], decimal: str) -> list[float] | None:
    """None if one of the cells is no number. Each shape is checked only once."""
    if not all(map(_NUMBERS[decimal].fullmatch, set(_translated(cells, _AS_SHAPE)))):
        return None
    return list(map(float, _translated(cells, _AS_PYTHON[decimal])))


def decimal_evidence(cells: Sequence[str]) -> tuple[str | None, str]:
    """The decimal mark that a column's cells prove, with one of them.

    Where they prove none, the cell is one that reads two ways, if there is any.
    """
    counts = Counter(shapes := _translated(cells, _AS_SHAPE))
    voters = defaultdict[tuple[str, ...], list[str]](list)
    for shape in filter(re.compile("[.,]").search, counts):
        voters[_marks_of(shape)].append(shape)
    mark = max(_MARKS, key=lambda mark: sum(counts[shape] for shape in voters[mark,]))
    witnesses = voters[mark,] or voters[*_MARKS,]
    return mark if voters[mark,] else None, cells[shapes.index(witnesses[0])] if witnesses else ""


def shared_mark(columns: Iterable[Sequence[str]]) -> str | None:
    """The decimal mark that columns of numbers prove, unless they disagree."""
    marks = {decimal_evidence(cells)[0] for cells in columns if mostly_numbers(cells)} - {None}
    return marks.pop() if len(marks) == 1 else None


def _marks_of(shape: str) -> tuple[str, ...]:
    return tuple(mark for mark, number in _NUMBERS.items() if number.fullmatch(shape))


def _translated(cells: Sequence[str], table: _Table) -> list[str]:
    """Joined, they take far less time. A cell that holds the joint would come apart."""
    texts = "\0".join(cells).translate(table).split("\0")
    return texts if len(texts) == len(cells) else [cell.translate(table) for cell in cells]


def are_codes(cells: Iterable[float | str]) -> bool:
    """Digits of one length, such as postal codes, that a number would not give back."""
    known = filterfalse(is_missing, map(str.strip, map(cell_text, cells)))
    if len(set(map(len, texts := list(islice(known, 10))))) != 1:  # which spares reading on
        return False
    texts += known
    is_even = len(set(map(len, texts))) == 1 and "".join(texts).isdigit()
    return is_even and any(map(_LOSSY.fullmatch, texts))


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
