"""Every color, font size, line width and point size, under one scale factor."""

from enum import Enum, auto, unique
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from PySide6.QtGui import QColor, QFont, QFontDatabase

from mlexplorer.assets import asset


class _Name(Enum):
    __hash__ = object.__hash__  # Enum's own is slow, and every mark looks several of these up


class Role(_Name):
    """What a color means. It means that in every topic."""

    TRUTH = auto()
    FIT = auto()
    TRAINING = auto()
    VALIDATION = auto()
    TEST = auto()
    SELECTION = auto()
    CHANGE = auto()  # what this step added or moved
    BIAS = auto()
    VARIANCE = auto()
    NOISE = auto()
    # Marks on top of a picture, which looks the same in every theme
    ON_PICTURE = auto()
    PICTURE_SELECTION = auto()
    PICTURE_ACCENT = auto()
    PICTURE_SHADE = auto()
    # The window itself
    TEXT = auto()
    MUTED = auto()
    GRID = auto()
    BORDER = auto()
    CARD = auto()
    WINDOW = auto()
    ACCENT = auto()
    ACCENT_TINT = auto()
    GOOD = auto()
    GOOD_TINT = auto()
    BAD = auto()
    BAD_TINT = auto()
    NOTICE_TINT = auto()


Ink = Role | int
"""A role, or the number of a category such as a state or a cluster."""

_COLORS = {  # light, dark
    Role.TRUTH: ("#00795a", "#3ed0a0"),
    Role.FIT: ("#0b62a8", "#62b0f5"),
    Role.TRAINING: ("#37424f", "#cdd5df"),
    Role.VALIDATION: ("#7d4cc0", "#bd9bf5"),
    Role.TEST: ("#c2410c", "#ff8a5c"),
    Role.SELECTION: ("#c97c00", "#ffc145"),
    Role.CHANGE: ("#b3206e", "#ff86c0"),
    Role.BIAS: ("#6b3f94", "#b48be0"),
    Role.VARIANCE: ("#1499ad", "#46cfe0"),
    Role.NOISE: ("#848e9b", "#7f8a99"),
    Role.ON_PICTURE: ("#ffffff", "#ffffff"),
    Role.PICTURE_SELECTION: ("#ffab24", "#ffab24"),
    Role.PICTURE_ACCENT: ("#58bdf7", "#58bdf7"),
    Role.PICTURE_SHADE: ("#0b0f14", "#0b0f14"),
    Role.TEXT: ("#1b222c", "#e9edf2"),
    Role.MUTED: ("#556070", "#a5afbd"),
    Role.GRID: ("#eceff3", "#2a313b"),
    Role.BORDER: ("#d9dee5", "#38414d"),
    Role.CARD: ("#ffffff", "#1c2129"),
    Role.WINDOW: ("#f2f4f7", "#12161c"),
    Role.ACCENT: ("#0b62a8", "#62b0f5"),
    Role.ACCENT_TINT: ("#e2eefa", "#1d344b"),
    Role.GOOD: ("#0b6e4a", "#58d6a5"),
    Role.GOOD_TINT: ("#e3f4ec", "#173328"),
    Role.BAD: ("#a8231b", "#ff9d94"),
    Role.BAD_TINT: ("#fdebe9", "#42201e"),
    Role.NOTICE_TINT: ("#fdf4dc", "#39301a"),
}
_PROJECTED: dict[Ink, str] = {
    Role.TEXT: "#000000",
    Role.MUTED: "#2f3845",
    Role.GRID: "#dde2e9",
    Role.BORDER: "#aab3bf",
    Role.NOISE: "#6d7784",
    Role.WINDOW: "#eef0f4",
}
_CATEGORIES = (
    ("#c77c02", "#f2b138"),
    ("#1f6fc0", "#62b0f5"),
    ("#008a68", "#3ed0a0"),
    ("#c2478f", "#f48fc6"),
    ("#5b4bb7", "#a79bf7"),
    ("#c8480c", "#ff8a5c"),
    ("#1499ad", "#46cfe0"),
    ("#6e6a1f", "#c9c45a"),
    ("#7a4a2b", "#d0a180"),
    ("#5a6675", "#aab4c2"),
)
_TEXT_CONTRAST = 4.5


@unique
class Font(_Name):
    """Size in pixels at scale 1, and whether it is bold."""

    SMALL = 14, False
    SMALL_BOLD = 14, True
    CODE = 14, False, "monospace"  # with the value of SMALL, it would be an alias of it
    BODY = 16, False
    BOLD = 16, True
    CAPTION = 18, False
    MATH = 19, False
    QUESTION = 21, True
    FIGURE = 23, True

    def __init__(self, pixels: int, is_bold: bool, *_: str) -> None:
        self.pixels, self.is_bold = pixels, is_bold


class Weight(_Name):
    """Line widths."""

    HAIR = 1.0
    THIN = 1.6
    NORMAL = 2.6
    HEAVY = 3.6


class Size(_Name):
    """Point radii."""

    SPECK = 1.4
    SMALL = 2.8
    NORMAL = 4.8
    LARGE = 8.0
    HUGE = 11.0


class Opacity(_Name):
    WASH = 0.07
    TINT = 0.18
    FAINT = 0.36
    HALF = 0.62
    SOLID = 1.0


class Theme(NamedTuple):
    """A tuple, since it is a key of every cached font, pen and text."""

    dark: bool = False
    scale: float = 1.0
    projected: bool = False  # more contrast and heavier marks, for a dim projector

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def color(self, ink: Ink, opacity: Opacity = Opacity.SOLID) -> QColor:
        return QColor.fromRgba(_rgba(self.dark, self.projected, ink, opacity))

    def text_color(self, ink: Ink) -> QColor:
        """The ink, made as much darker or lighter as text on a card needs."""
        return _legible(self, ink)

    def text_on(self, background: QColor) -> Role:
        """Black or white, whichever reads better there."""
        return _text_on(background.rgb())

    def font(self, font: Font) -> QFont:
        return _font(font, self.scale)

    def width(self, weight: Weight) -> float:
        # Qt draws lines of up to one pixel some twenty times faster than wider ones.
        return max(1, int(self.scale)) if weight is Weight.HAIR else weight.value * self.scale

    def radius(self, size: Size) -> float:
        return size.value * self.scale


def presenting_scale(height: float) -> float:
    """The scale at which the smallest text is 24 px high on 1,080 lines."""
    return round(24 / Font.SMALL.pixels * height / 1080 + 0.005, 2)


def scale_for(width: int, height: int) -> float:
    """The scale that suits a window of this size: 1 at 1920×1080, and never too small to read."""
    return max(0.85, round(min(width / 1920, height / 1080) * 10) / 10)


def contrast(first: QColor, second: QColor) -> float:
    """The WCAG contrast ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(first), _luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(color: QColor) -> float:
    channels = color.redF(), color.greenF(), color.blueF()
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


@lru_cache(maxsize=1024)
def _rgba(dark: bool, projected: bool, ink: Ink, opacity: Opacity) -> int:
    pair = _COLORS[ink] if isinstance(ink, Role) else _CATEGORIES[ink % len(_CATEGORIES)]
    color = QColor(_PROJECTED.get(ink, pair[0]) if projected else pair[dark])
    color.setAlphaF(opacity.value**0.8 if projected else opacity.value)
    return color.rgba()


@lru_cache(maxsize=2048)
def _text_on(background: int) -> Role:
    inks = Role.ON_PICTURE, Role.PICTURE_SHADE
    return max(inks, key=lambda ink: contrast(Theme().color(ink), QColor(background)))


@lru_cache(maxsize=512)
def _legible(theme: Theme, ink: Ink) -> QColor:
    color = theme.color(ink)
    if ink in (Role.ON_PICTURE, Role.PICTURE_SHADE, Role.PICTURE_ACCENT, Role.PICTURE_SELECTION):
        return color
    while contrast(color, theme.color(Role.CARD)) < _TEXT_CONTRAST:
        color = color.lighter(104) if theme.dark else color.darker(104)
    return color


@lru_cache(maxsize=256)
def _font(style: Font, scale: float) -> QFont:
    font = QFont(_families()[:: -1 if style is Font.MATH else 1])  # each stands in for the other
    if style is Font.CODE:
        font.setFamilies([_code_family(), *_families()])
    font.setPixelSize(round(style.pixels * scale))
    font.setFeature(QFont.Tag("calt"), 0)  # which would turn a typed -> into an arrow
    font.setWeight(QFont.Weight.DemiBold if style.is_bold else QFont.Weight.Normal)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return font


def font_files() -> tuple[Path, Path, Path]:
    """The text font, the font that ziamath sets formulas in, and the bold text font."""
    ziamath = find_spec("ziamath")
    assert ziamath and ziamath.origin
    math = Path(ziamath.origin).with_name("fonts") / "STIXTwoMath-Regular.ttf"
    return asset("fonts/Inter-Regular.otf"), math, asset("fonts/Inter-SemiBold.otf")


@cache
def _code_family() -> str:
    font = QFontDatabase.addApplicationFont(str(asset("fonts/DejaVuSansMono.ttf")))
    return QFontDatabase.applicationFontFamilies(font)[0]


@cache
def _families() -> list[str]:
    ids = [QFontDatabase.addApplicationFont(str(file)) for file in font_files()]
    return [QFontDatabase.applicationFontFamilies(id)[0] for id in ids[:2]]
