"""Dates and times as people write them, as days since 1 January 1970."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlexplorer.models.arrays import Floats, Ints

_EPOCH, _UTC_EPOCH = datetime(1970, 1, 1), datetime(1970, 1, 1, tzinfo=UTC)
_SECONDS_A_DAY, _LONGEST_TEXT = 86_400, 60
_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
_MONTHS = {name[:end]: n for n, name in enumerate(_MONTH_NAMES.split(), 1) for end in (3, 4, 9)}
_YEAR, _SHORT_YEAR = r"(?P<year>[12]\d{3})", r"(?P<year>[12]\d{3}|\d\d)"
_MONTH, _MONTH_DAY = r"(?P<month>\d\d?|[a-z]{3,9})\.?", r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_SECOND = r"(?P<second>\d\d)(?:\.(?P<fraction>\d+))?"
_DIGITS_AS_ONES = bytes.maketrans(b"0123456789", b"1111111111")
_PLAIN_MARKS = str.maketrans("年月日년월일\u00a0\u202f", "......  ")
_CLOCK = rf"(?P<hour>\d\d?):(?P<minute>\d\d)(?::{_SECOND})? ?(?P<half>[ap]m)?(?: ?UTC| ?GMT)?"
_SPELLINGS = [
    re.compile(rf"{_WEEKDAY}{date}(?:,?[ T]{_CLOCK})?" if date else _CLOCK, re.IGNORECASE)
    for date in (
        rf"{_YEAR}(?:[-/.M ]|\. ){_MONTH}(?:[-/. ]{_MONTH_DAY}\.?)?",
        rf"{_MONTH}[-/ ]{_MONTH_DAY},?[-/ ]{_SHORT_YEAR}",
        rf"{_MONTH_DAY}[-/. ] ?{_MONTH}[-/. ] ?{_SHORT_YEAR}",
        rf"{_MONTH_DAY}(?P<month>[a-z]{{3}}){_SHORT_YEAR}",
        rf"{_MONTH}[-/ ]{_YEAR}",
        r"(?P<month>[a-z]{3})-(?P<year>\d\d)",
        rf"{_YEAR}[- ]?Q(?P<quarter>[1-4])",
        rf"Q(?P<quarter>[1-4])[- ]{_YEAR}",
        "",
    )
]


def days_of(texts: Sequence[str]) -> Floats | None:
    """None unless one spelling fits them all.

    Where day and month could be either way round, the reading that leaves no long gap is taken.
    """
    if not texts:
        return None
    days = _spelled(texts)
    return _iso(texts) if days is None else days


def stray_among_dates(texts: Sequence[str]) -> str | None:
    """Of texts that are not all dates, one that is none, if nearly all of them are."""
    if not texts or all(days_of([text]) is None for text in (texts[0], texts[-1])):
        return None
    sample = texts[:: len(texts) // 30 + 1]
    dates = [text for text in sample if days_of([text]) is not None]
    if len(dates) <= 0.8 * len(sample):
        return None
    model, texts = dates[len(dates) // 2], list(texts)
    while half := len(texts) // 2:
        texts = texts[:half] if days_of([model, *texts[:half]]) is None else texts[half:]
    return texts[0] if days_of([model, *texts]) is None else None


def _iso(texts: Sequence[str]) -> Floats | None:
    """The other forms of ISO 8601, such as 20240301 or one with a time zone."""
    moments = map(datetime.fromisoformat, texts)
    spans = (moment - (_UTC_EPOCH if moment.tzinfo else _EPOCH) for moment in moments)
    try:
        return np.fromiter(map(timedelta.total_seconds, spans), float) / _SECONDS_A_DAY
    except ValueError:
        return None


def _spelled(texts: Sequence[str]) -> Floats | None:
    first = _in_ascii(texts[0])
    readings = {each: np.empty(len(texts)) for each in _SPELLINGS if each.fullmatch(first)}
    if not readings or max(map(len, texts := list(texts))) > _LONGEST_TEXT:
        return None
    for shape, rows, digits in _by_shape(texts):
        for spelling in list(readings):
            match = spelling.fullmatch(shape)
            if match and (days := _days(match, digits)) is not None:
                readings[spelling][rows] = days
            else:
                del readings[spelling]
        if not readings:
            return None
    return min(readings.values(), key=lambda days: np.diff(np.sort(days)).max(initial=0))


def _in_ascii(text: str) -> str:
    return text.translate(_PLAIN_MARKS).encode("ascii", "replace").decode()


def _by_shape(texts: Sequence[str]) -> Iterator[tuple[str, Ints, NDArray[np.uint8]]]:
    """Each shape, such as 11/11/1111, with its rows and their characters' values as digits."""
    if not all(map(str.isascii, texts)):
        texts = list(map(_in_ascii, texts))
    lines, rows = np.array(texts, bytes), np.arange(len(texts))
    digits = lines[:, None].view(np.uint8) - ord("0")
    shapes = np.frombuffer(lines.tobytes().translate(_DIGITS_AS_ONES), lines.dtype)
    while len(rows):
        alike = shapes == shapes[0]
        yield shapes[0].decode(), rows[alike], digits.take(rows[alike], axis=0)
        shapes, rows = shapes[~alike], rows[~alike]


def _days(shape: re.Match[str], digits: NDArray[np.uint8]) -> Floats | None:
    """Of texts of one shape, which have each field in the same place. None if one is no date."""
    written = shape.groupdict("").get

    def field(name: str, default: Any = 0) -> Any:
        if not (text := written(name, "")).isdigit():
            return _MONTHS.get(text.lower(), 0) if text else default
        places = digits[:, slice(*shape.span(name))].T
        return reduce(lambda value, digit: 10.0 * value + digit, places, 0)

    month = field("month", 3 * field("quarter", 1) - 2)
    if not np.all((month >= 1) & (month <= 12)):
        return None
    year, day, hour = field("year", 1970), field("day", 1), field("hour")
    if len(written("year", "")) == 2:
        year += np.where(year >= 40, 1900, 2000)
    if half := written("half"):
        hour = hour % 12 + 12 * (half.lower() == "pm")
    months = np.array(12 * (year - 1970) + month - 1, int).astype("datetime64[M]")
    first, end = (np.array(each, "datetime64[D]").astype(int) for each in (months, months + 1))
    if not np.all((year >= 1000) & (year < 3000) & (day >= 1) & (first + day <= end) & (hour < 24)):
        return None
    seconds = field("second") + field("fraction") / 10 ** len(written("fraction", ""))
    minutes = 60 * (24 * (first + day - 1) + hour) + field("minute")
    days: Floats = (60 * minutes + seconds) / _SECONDS_A_DAY
    return days
