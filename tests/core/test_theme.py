import pytest

from mlexplorer.widgets.theme import Font, Role, Theme, contrast, presenting_scale

THEMES = Theme(), Theme(dark=True), Theme(projected=True)
MARKS = "TRUTH FIT TRAINING VALIDATION TEST SELECTION CHANGE BIAS VARIANCE NOISE"


@pytest.mark.parametrize("theme", THEMES)
def test_marks_and_text_stand_out(theme, qapp):
    card = theme.color(Role.CARD)
    for ink in (*(Role[name] for name in MARKS.split()), *range(10)):
        assert contrast(theme.color(ink), card) >= 3, ink
        assert contrast(theme.text_color(ink), card) >= 4.5, ink
    for text in (Role.TEXT, Role.MUTED, Role.ACCENT):
        for ground in (
            Role.WINDOW,
            Role.ACCENT_TINT,
            Role.GOOD_TINT,
            Role.BAD_TINT,
            Role.NOTICE_TINT,
        ):
            assert contrast(theme.color(text), theme.color(ground)) >= 4.5, (text, ground)


def test_presenting_has_no_text_under_24_pixels_at_1080p(qapp):
    assert min(Theme(scale=presenting_scale(1080)).font(font).pixelSize() for font in Font) == 24
