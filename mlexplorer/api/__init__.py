"""All that a topic is written with: `from mlexplorer import api as ml`.

The names for drawing load Qt, so they are only imported when a view first uses one.
"""

# mypy: implicit-reexport

from importlib import import_module
from typing import TYPE_CHECKING

from mlexplorer.core.frame import Frame, Offer, StopReason
from mlexplorer.core.look import RowResults
from mlexplorer.core.notebook import Changes, Notebook, check
from mlexplorer.core.parameters import (
    Bool,
    Choice,
    Float,
    FloatList,
    Int,
    MultiChoice,
    ParameterType,
    Text,
    is_list,
)
from mlexplorer.core.practice import ChoiceBlank, Exercise, ExerciseKind, NumberBlank
from mlexplorer.core.scene import END, Change, Edit, Scene
from mlexplorer.core.settings import (
    INITIALIZATION,
    MORE,
    Effect,
    SettingFactory,
    Settings,
    checked,
    seed_setting,
    setting,
)
from mlexplorer.core.sources import ColumnChoice, ColumnList, Source
from mlexplorer.core.teaching import Arithmetic, Goal, Line, Tex
from mlexplorer.core.timeline import (
    FrameT,
    MidwayChange,
    PrecomputedTimeline,
    StateT,
    SteppedTimeline,
    Timeline,
)
from mlexplorer.core.topic import Part, Topic, TopicEntry
from mlexplorer.core.wording import (
    NO_POINTS,
    count,
    fixed,
    listing,
    number,
    operand,
    percent,
    raised,
)
from mlexplorer.core.worked_arithmetic import (
    HALF_UP,
    as_written,
    bracketed,
    cosine,
    digits_apart,
    logistic,
    mean_of,
    place,
    quotient,
    worked,
    worked_mean,
    worked_sum,
)
from mlexplorer.data.baskets import Baskets
from mlexplorer.data.editing import typed_table
from mlexplorer.data.features import Features, classes_of
from mlexplorer.data.picture import Picture
from mlexplorer.data.points import Points, PointTool, Span, padded
from mlexplorer.data.roles import ColumnRole
from mlexplorer.data.table import Table
from mlexplorer.data.texts import Texts, characters_in
from mlexplorer.families.columns import (
    axis_setting,
    chosen_points,
    column_choice,
    columns_setting,
    coordinate_setting,
    has_table,
    is_generated,
    label_setting,
    names_setting,
    point_tool_setting,
    row_name,
    standardize_setting,
)
from mlexplorer.models.arrays import Bools, Floats, Ints
from mlexplorer.problem import Problem

if TYPE_CHECKING:
    from mlexplorer.api.drawing import *
else:

    def __getattr__(name: str) -> object:
        drawing = None if name.startswith("_") else import_module(f"{__name__}.drawing")
        if not (drawing and hasattr(drawing, name)):
            raise AttributeError(f"mlexplorer.api has no {name}")
        return globals().setdefault(name, getattr(drawing, name))
