"""What the experiments on a cloud of points share: their frame, and the canvas without points."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from mlexplorer.core.frame import Frame
from mlexplorer.core.look import RowResults
from mlexplorer.core.teaching import Arithmetic, Tex
from mlexplorer.core.timeline import Timeline
from mlexplorer.core.topic import Part
from mlexplorer.core.wording import NO_POINTS
from mlexplorer.data.features import Features
from mlexplorer.families.clouds.plane import Plane
from mlexplorer.families.clouds.settings import CloudSettings, cloud_features, cloud_plane
from mlexplorer.models.agreement import adjusted_rand_index, contingency, purity
from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.models.blocks import in_blocks


@dataclass(frozen=True, eq=False, kw_only=True)
class CloudFrame(Frame):
    plane: Plane

    @property
    def rows(self) -> int:
        return len(self.plane.points.ids)


@dataclass(frozen=True, eq=False, kw_only=True)
class ClusteringFrame(CloudFrame):
    """From `assignments`, a part gets its column "cluster", its purity and its Rand index."""

    @property
    def assignments(self) -> Ints | None:
        """Each point's cluster, from 0, with −1 for noise; None while there are none."""
        raise NotImplementedError

    @property
    def agreement(self) -> dict[str, float]:
        """With the true classes, if there are some. All noise counts as one more cluster."""
        if (clusters := self.assignments) is None:
            return {}
        counts = cross_counts(clusters + 1, int(clusters.max()) + 2, self.plane)
        if not counts.any():
            return {}
        return {"purity": purity(counts), "adjusted_rand_index": adjusted_rand_index(counts)}


S = TypeVar("S", bound=CloudSettings)
F = TypeVar("F", bound=CloudFrame)


class _Blank(Timeline[Any, Any]):
    def frame(self, step: int, s: CloudSettings) -> CloudFrame:
        return CloudFrame(caption=NO_POINTS, plane=cloud_plane(s))


def cloud_part(
    id: str,
    title: str,
    timeline: Callable[[S], Timeline[S, F]],
    results: Callable[[S, F], Mapping[str, Any]],
    arithmetic: Callable[[S, F], Arithmetic],
    heavy: bool | Callable[[S], bool],
    row_results: Callable[[S, F], Mapping[str, NDArray[Any]]] | None = None,
    first_step: int | Callable[[S], int] | None = None,
) -> Part[S, F]:
    """A part whose functions are only called where there is at least one point."""
    nothing = Arithmetic("No points yet", ((Tex("n"), "= 0"),))

    def of_rows(s: S, frame: F) -> RowResults | None:
        if not frame.rows:
            return None
        columns = dict(row_results(s, frame)) if row_results else {}
        if isinstance(frame, ClusteringFrame):
            found = frame.assignments
            clusters = np.full(frame.rows, np.nan) if found is None else found + 1  # noise is 0
            columns = {"cluster": clusters} | columns
        return RowResults(frame.plane.points.rows, columns)

    def of_all(s: S, frame: F) -> dict[str, Any]:
        agreement = frame.agreement if isinstance(frame, ClusteringFrame) else {}
        return {**(results(s, frame) if frame.rows else {}), **agreement, "rows_used": frame.rows}

    return Part(
        id,
        title,
        lambda s: timeline(s) if len(cloud_features(s).values) else _Blank(),
        of_all,
        lambda s, frame: arithmetic(s, frame) if frame.rows else nothing,
        heavy,
        of_rows,
        lambda s, frame: frame.plane.points,
        first_step,
    )


def with_points(met: Callable[[S, F], object]) -> Callable[[S, F], bool]:
    """A goal's test, which an empty canvas never meets."""
    return lambda s, frame: bool(frame.rows and met(s, frame))


def reported_if(slow: bool, work: Iterator[float]) -> Iterator[float]:
    """Quick work is done in one piece, since a picture of its middle would only flicker."""
    return (fraction for fraction in work if slow)


def chosen_index(features: Features, row: int, otherwise: int) -> int:
    """Where the row with this number lies, if it is among those used."""
    found = np.flatnonzero(features.numbers == row)
    return int(found[0]) if len(found) else otherwise


def central_index(values: Floats) -> int:
    """The row nearest the mean of all, which tends to lie between clusters."""
    mean = values.mean(axis=0)
    squares = in_blocks(lambda x: np.square(x - mean).sum(axis=1), values, width=len(mean))
    return int(squares.argmin())


def cross_counts(groups: Ints, group_count: int, plane: Plane) -> Ints:
    """How many points of each group have each true label: (groups, labels)."""
    labels, width = plane.points.labels, len(plane.points.label_names)
    if labels is None:
        return np.zeros((group_count, 0), int)
    return contingency(groups, labels, (group_count, width))
