"""The role that each column has until the user gives it another."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from mlexplorer.data.roles import ColumnRole
from mlexplorer.data.table import Column
from mlexplorer.models.arrays import Floats

_MOSTLY_DISTINCT = 0.7
_MOST_CODES = 10
_FEWEST_ROWS = 16  # in fewer, 1, 2, 3, … or a few codes are as likely an exercise's numbers
_PERSON = "student|pupil|candidate|customer|user|passenger|patient|employee|member|participant"
_IDENTIFIER = re.compile(
    r"(.* )?(id|identifier|uuid)( no| nr| number)?|id .*|ssn|(tele)?phone( no| number)?"
    rf"|({_PERSON}|roll|registration|matriculation|matrikel|account) ?(id|no|nr|num|number|nummer)"
)
_ROW_NUMBER = re.compile(r"(.* )?(no|nr|number)|index|obs|row ?(names?)?|column 1|unnamed 0|")
_CLASS = re.compile(
    r"(.* )?(class|label|category|cluster|group|species|type|gender|sex)( id| code)?"
    r"|target|outcome|diagnosis|digit|variety|cultivar"
)
_TIME = re.compile(r"(.* )?(year|yr|date|datum|time|jahr|année|año|ano|anno)( .*)?")
_TARGET = re.compile(r"target|response|outcome|y")


def with_default_roles(
    columns: Sequence[Column],
    declared: Mapping[str, ColumnRole] | None = None,
    has_header: bool = True,
) -> tuple[Column, ...]:
    """`declared` has the roles that the file itself states, by column name."""
    declared = declared or {}
    roles = {c: declared.get(c.name) or _role_of(c, c is columns[0], has_header) for c in columns}
    roles |= {c: ColumnRole.UNUSED for c in _saved_results(columns) if c.name not in declared}
    # A table that had no header is saved with the names that it was given here.
    unnamed = [c for c in columns if not has_header or re.fullmatch(r"column \d+", c.name)]
    if (classes := _coded_end(unnamed, roles)) and classes.name not in declared:
        roles[classes] = ColumnRole.CLASS
    features = [c for c in columns if roles[c] is ColumnRole.FEATURE]
    if features and ColumnRole.TARGET not in roles.values():
        named = [c for c in features if _TARGET.fullmatch(_words(c.name))]
        roles[(named or [c for c in features if c.varies] or features)[-1]] = ColumnRole.TARGET
    return tuple(column.in_role(role) for column, role in roles.items())


def _saved_results(columns: Sequence[Column]) -> list[Column]:
    """Of "Save the table with results". As features, they would give the answer away."""
    fitted = [c for c in columns if c.name in ("prediction", "residual")]
    shares = [c for c in columns if re.fullmatch(r"responsibility \d+", c.name)]
    return fitted * (len(fitted) == 2) + shares


def _coded_end(columns: Sequence[Column], roles: Mapping[Column, ColumnRole]) -> Column | None:
    """The last or the first of columns without names, if it holds the codes of classes."""
    features = [c for c in columns if roles[c] is ColumnRole.FEATURE]
    if len(features) <= 2 or any(roles[c] is ColumnRole.CLASS for c in columns):
        return None
    coded = [c for c in features if len(c.cells) >= _FEWEST_ROWS and _are_codes(c.known)]
    if 2 * len(coded) >= len(features):  # the whole table is of such numbers
        return None
    return next((c for c in (columns[-1], columns[0]) if c in coded), None)


def _role_of(column: Column, is_first: bool, has_header: bool) -> ColumnRole:
    known, name = column.known, _words(column.name) if has_header else "?"
    if column.flaw or 2 * len(known) < len(column.cells):
        return ColumnRole.UNUSED
    if column.labels is None:
        return _role_of_numbers(column, known, name, is_first)
    if column.days is not None:
        return ColumnRole.TIME
    if len(column.labels) <= _MOSTLY_DISTINCT * len(known):
        return ColumnRole.CLASS
    return ColumnRole.IDENTIFIER if _IDENTIFIER.fullmatch(name) else ColumnRole.NAME


def _role_of_numbers(column: Column, known: Floats, name: str, is_first: bool) -> ColumnRole:
    if not len(known):
        return ColumnRole.FEATURE
    are_years = known.min() >= 1500 and known.max() <= 2200
    # A spreadsheet counts days from 1900, and writes them so where a cell has lost its format.
    are_serial = name.endswith(("date", "datum")) and known.min() > 20_000 and known.max() < 60_000
    if _TIME.fullmatch(name) and (are_years or are_serial or column.days is not None):
        return ColumnRole.TIME
    if (known[:100] % 1).any() or not np.array_equal(known, np.rint(known)):
        return ColumnRole.FEATURE
    if _CLASS.fullmatch(name) and _are_codes(known):
        return ColumnRole.CLASS
    is_run = len(known) >= _FEWEST_ROWS and known[1] - known[0] == 1 and (np.diff(known) == 1).all()
    if is_run and are_years and is_first:
        return ColumnRole.TIME
    if _IDENTIFIER.fullmatch(name) or (is_run and known[0] in (0, 1) and name != "x"):
        return ColumnRole.IDENTIFIER
    numbers_rows = is_first and _ROW_NUMBER.fullmatch(name)
    numbers_people = re.fullmatch(_PERSON, name) and known.min() >= 1000  # as "Student #" does
    if (numbers_rows or numbers_people) and np.diff(np.sort(known)).all():
        return ColumnRole.IDENTIFIER
    return ColumnRole.FEATURE


def _are_codes(known: Floats) -> bool:
    if len(np.unique(known[:1000])) > _MOST_CODES:  # which spares sorting a long column
        return False
    codes = np.unique(known)
    return 2 <= len(codes) <= min(_MOST_CODES, len(known) - 1) and not (codes % 1).any()


def _words(name: str) -> str:
    """CustomerID, customer_id and Customer.Id all give "customer id"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name))).casefold()
