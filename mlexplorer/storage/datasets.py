"""Datasets as JSON and plain arrays. docs/lecture-format.md describes the result."""

import io
import json
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from hashlib import sha256
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlexplorer.data.baskets import Baskets
from mlexplorer.data.dataset import Dataset
from mlexplorer.data.default_roles import with_default_roles
from mlexplorer.data.drawing import Drawing
from mlexplorer.data.packing import packed
from mlexplorer.data.picture import Picture
from mlexplorer.data.points import Points
from mlexplorer.data.roles import ColumnRole
from mlexplorer.data.table import Column, Table
from mlexplorer.data.texts import Texts

Members = dict[str, Callable[[], Iterable[bytes | memoryview]]]
"""Files by name, in pieces. These are only made if they have to be written."""

Fetch = Callable[[str], bytes]


def array_member(members: Members, name: str, make: Callable[[], NDArray[Any]]) -> dict[str, str]:
    def content() -> list[bytes]:
        np.save(file := io.BytesIO(), make(), allow_pickle=False)
        return [file.getvalue()]

    members[f"{name}.npy"] = content
    return {"member": f"{name}.npy"}


def fetch_array(fetch: Fetch, reference: Any, kinds: str, dimensions: int | None) -> NDArray[Any]:
    array = np.lib.format.read_array(io.BytesIO(fetch(reference["member"])), allow_pickle=False)
    require(array.dtype.kind in kinds and dimensions in (None, array.ndim))
    return array


def require(holds: object) -> None:
    if not holds:
        raise ValueError("not as the format has it")


def stored(data: Dataset, members: Members) -> dict[str, Any]:
    def array(name: str, make: Callable[[], NDArray[Any]]) -> dict[str, str]:
        return array_member(members, f"{data.token}-{name}", make)

    def words(name: str, value: Sequence[str]) -> dict[str, str]:
        members[f"{data.token}-{name}.json"] = lambda: [json_bytes(tuple(value))]
        return {"member": f"{data.token}-{name}.json"}

    entry: dict[str, Any] = {"kind": data.KIND, "name": data.name, "notices": list(data.notices)}
    if isinstance(data, Drawing):
        return entry | {"topic": data.topic, "setting": data.setting, "value": data.value}
    if isinstance(data, Picture):
        return entry | {"color": array("color", lambda: data.color)}
    if isinstance(data, Points):
        axes = {"axis_names": data.axis_names, "spans": np.array(data.spans).tolist()}
        labels = None if data.labels is None else array("labels", partial(np.array, data.labels))
        entry |= {"labels": labels, "label_names": data.label_names}
        entry |= {"x_is_date": data.x_is_date}
        return (
            entry
            | axes
            | {"xy": array("xy", lambda: data.xy), "ids": array("ids", lambda: data.ids)}
        )
    if isinstance(data, Table):
        columns = {"member": f"{data.token}-columns.json"}
        values = {"member": f"{data.token}-values.npy"}
        members[values["member"]] = partial(_values_file, data)
        entry["typed"] = data.is_typed
        if len(data.left_out):
            entry["left_out"] = array("left-out", lambda: data.left_out)
        entry["roles"] = [column.role.value for column in data.columns]
        members[columns["member"]] = partial(_columns_file, data)
        return entry | {"columns": columns, "values": values}
    if isinstance(data, Texts):
        return entry | {
            "titles": words("titles", data.titles),
            "documents": words("documents", data.documents),
        }
    assert isinstance(data, Baskets)
    return entry | {
        "items": words("items", data.items),
        "members": array("members", lambda: data.members),
        "starts": array("starts", lambda: data.starts),
    }


def identified(data: Dataset) -> Dataset:
    """Made equal to every dataset of the same content, such as its file when read again."""
    members: Members = {}
    about, digest = json.dumps(stored(data, members)).replace(data.token, ""), sha256()
    for piece in (piece for make in members.values() for piece in make()):
        digest.update(piece)
    data._identify(about, repr(data.layout), digest.hexdigest())
    return data


def _values_file(table: Table) -> Iterator[bytes | memoryview]:
    """The array (columns, rows), a column at a time."""
    columns = table.with_all_rows.columns
    header = {"descr": "<f8", "fortran_order": False, "shape": (len(columns), table.row_count)}
    np.lib.format.write_array_header_1_0(file := io.BytesIO(), header)
    yield file.getvalue()
    yield from (np.ascontiguousarray(column.cells, "<f8").data for column in columns)


def _values_in(content: bytes) -> NDArray[Any]:
    """The array of that file where it lies, since a copy could take 800 MB."""
    npy, file = np.lib.format, io.BytesIO(content)
    is_first = npy.read_magic(file) == (1, 0)
    shape, by_rows, kind = (npy.read_array_header_1_0 if is_first else npy.read_array_header_2_0)(
        file
    )
    require(kind.kind == "f" and len(shape) == 2 and min(shape) > 0)
    require(math.prod(shape) < len(content))
    values = np.frombuffer(content, kind, math.prod(shape), file.tell())
    return values.reshape(shape, order="F" if by_rows else "C")


def _columns_file(table: Table) -> Iterator[bytes]:
    for n, c in enumerate(table.columns):
        labels = c.labels and tuple(c.labels)
        yield b", " if n else b"["
        yield json_bytes({"name": c.name, "labels": labels, "flaw": c.flaw, "notice": c.notice})
    yield b"]"


def restored(entry: Any, fetch: Fetch) -> Dataset:
    """Raises ValueError, TypeError or LookupError unless the data is whole and consistent."""
    (name,), notices = _strings([entry["name"]]), _strings(entry["notices"])
    return _RESTORERS[entry["kind"]](entry, fetch, {"name": name, "notices": notices})


def json_bytes(value: Any, indent: int | None = None) -> bytes:
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, indent=indent)
    return text.encode(errors="backslashreplace")  # which is JSON's own escape for a lone surrogate


def _picture(entry: Any, fetch: Fetch, common: Any) -> Picture:
    from PIL import Image

    color = fetch_array(fetch, entry["color"], "u", 3)
    require(
        color.dtype == np.uint8 and color.shape[2] == 3 and color.size and max(color.shape) <= 1024
    )
    return Picture(color=color, gray=np.asarray(Image.fromarray(color).convert("L")), **common)


def _points(entry: Any, fetch: Fetch, common: Any) -> Points:
    xy, ids = fetch_array(fetch, entry["xy"], "f", 2), fetch_array(fetch, entry["ids"], "iu", 1)
    spans, (x_name, y_name) = np.array(entry["spans"], dtype=float), _strings(entry["axis_names"])
    require(
        xy.shape == (len(ids), 2) and np.isfinite(xy).all() and ((ids >= 0) & (ids < 10**8)).all()
    )
    require(spans.shape == (2, 2) and np.isfinite(spans).all() and (np.diff(spans) > 0).all())
    labels = entry["labels"] and fetch_array(fetch, entry["labels"], "i", 1)
    common |= {"labels": labels, "label_names": (names := _strings(entry["label_names"]))}
    require(labels is None or (labels.shape == ids.shape and (labels < len(names)).all()))
    common["x_is_date"] = bool(entry.get("x_is_date"))
    x_span, y_span = map(tuple, spans.tolist())
    return Points(xy=xy, ids=ids, axis_names=(x_name, y_name), spans=(x_span, y_span), **common)


def _table(entry: Any, fetch: Fetch, common: Any) -> Table:
    abouts, columns = (
        json.loads(fetch(entry["columns"]["member"]), object_hook=_with_packed_labels),
        [],
    )
    values = _values_in(fetch(entry["values"]["member"]))
    for about, saved in zip(abouts, values, strict=True):
        column, labels = saved.astype(float), about["labels"]
        require(not np.isinf(column).any())
        name, flaw, notice = _strings([about["name"], about["flaw"], about.get("notice", "")])
        known = column[~np.isnan(column)]
        require(labels is None or ((known >= 0) & (known < len(labels))).all())
        columns.append(Column(name, column, labels, flaw, notice))
    require(len({column.name for column in columns}) == len(columns))
    if "roles" not in entry:
        return Table(columns=with_default_roles(columns), **common)
    roles = zip(columns, map(ColumnRole, entry["roles"]), strict=True)
    columns = [column.in_role(role) for column, role in roles]
    table = Table(columns=tuple(columns), is_typed=bool(entry.get("typed")), **common)
    if "left_out" not in entry:
        return table
    left_out = np.unique(fetch_array(fetch, entry["left_out"], "i", 1))
    require(((left_out >= 0) & (left_out < table.row_count)).all())
    return table.leaving_out(left_out)


def _with_packed_labels(about: Any) -> Any:
    """As each column is parsed, so that the strings of only one are held at a time."""
    return (
        about if about["labels"] is None else about | {"labels": packed(_strings(about["labels"]))}
    )


def _texts(entry: Any, fetch: Fetch, common: Any) -> Texts:
    titles, documents = (_strings(_json(fetch, entry[key])) for key in ("titles", "documents"))
    require(len(set(titles)) == len(titles) == len(documents))
    return Texts(titles=titles, documents=documents, **common)


def _baskets(entry: Any, fetch: Fetch, common: Any) -> Baskets:
    items = _strings(_json(fetch, entry["items"]))
    members, starts = (fetch_array(fetch, entry[key], "i", 1) for key in ("members", "starts"))
    require(starts[0] == 0 and starts[-1] == len(members) and (np.diff(starts) >= 0).all())
    require(((members >= 0) & (members < len(items))).all())
    return Baskets(items=items, members=members, starts=starts, **common)


def _drawing(entry: Any, fetch: Fetch, common: Any) -> Drawing:
    topic, setting = _strings([entry["topic"], entry["setting"]])
    return Drawing(topic=topic, setting=setting, value=entry["value"], **common)


def _json(fetch: Fetch, reference: Any) -> Any:
    return json.loads(fetch(reference["member"]))


def _strings(values: Any) -> tuple[str, ...]:
    require(isinstance(values, list) and all(isinstance(value, str) for value in values))
    return tuple(values)


_RESTORERS: dict[str, Callable[[Any, Fetch, Any], Dataset]] = {
    Drawing.KIND: _drawing,
    Picture.KIND: _picture,
    Points.KIND: _points,
    Table.KIND: _table,
    Texts.KIND: _texts,
    Baskets.KIND: _baskets,
}
