"""A timeline whose whole run must be known before any step of it can be shown."""

from collections.abc import Iterator

from mlexplorer.core.scene import END
from mlexplorer.core.timeline import F, S, Timeline


class Upfront(Timeline[S, F]):
    """Until `prepare` has finished, which may also settle `last`, it shows step 0."""

    def approach(self, step: int) -> Iterator[int]:
        for _ in super().approach(END):
            yield min(step, self.last) if self.progress >= 1 else 0
