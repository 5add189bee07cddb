"""The theme as a style sheet for Qt's own widgets. A widget picks a look by its `look` property."""

from mlexplorer.widgets.theme import Font, Role, Theme

SCROLL_BAR_WIDTH = 10


def style_sheet(theme: Theme) -> str:
    px = theme.px
    text, muted, border, card, window, accent, tint = (
        theme.color(Role[name]).name()
        for name in ("TEXT", "MUTED", "BORDER", "CARD", "WINDOW", "ACCENT", "ACCENT_TINT")
    )
    good, good_tint, bad, bad_tint, notice_tint = (
        theme.color(Role[name]).name()
        for name in ("GOOD", "GOOD_TINT", "BAD", "BAD_TINT", "NOTICE_TINT")
    )
    faded = theme.color(Role.NOISE).name()
    light = Theme().color(Role.WINDOW).name()  # Qt's own arrows are black in any theme
    families = ", ".join(f'"{family}"' for family in theme.font(Font.BODY).families())
    corner, knob, groove = px(8), px(9), px(2)

    def font(style: Font) -> str:
        chosen = theme.font(style)
        return f"font-size: {chosen.pixelSize()}px; font-weight: {chosen.weight().value};"

    return f"""
    * {{ font-family: {families}; {font(Font.BODY)} color: {text};
        outline: none; selection-background-color: {accent}; selection-color: {card}; }}
    *:disabled {{ color: {faded}; }}
    QMainWindow, QDialog {{ background: {window}; }}
    QToolTip {{ background: {card}; border: 1px solid {border}; padding: {px(6)}px;
        {font(Font.SMALL)} }}

    QMenuBar {{ background: {card}; {font(Font.SMALL)} padding-left: {px(12)}px; }}
    QMenuBar::item {{ padding: {px(4)}px {px(10)}px; color: {muted}; }}
    QMenu {{ background: {card}; border: 1px solid {border}; padding: {px(5)}px; }}
    QMenu::item {{ padding: {px(6)}px {px(22)}px {px(6)}px {px(12)}px; }}
    QMenu::item:selected, QMenuBar::item:selected {{ background: {tint}; color: {text}; }}
    QMenu::item:checked {{ color: {accent}; }}
    QMenu::separator {{ height: 1px; background: {border}; margin: {px(5)}px; }}

    [look="card"] {{ background: {card}; border: 1px solid {border};
        border-radius: {px(10)}px; }}
    [look="bar"] {{ background: {card}; border-bottom: 1px solid {border}; }}
    [look="well"] {{ background: {window}; border-radius: {corner}px; }}
    [look="goal"] {{ border: 1px solid {border}; border-radius: {corner}px; }}
    [look="met"] {{ background: {good_tint}; border: 1px solid {good_tint};
        border-radius: {corner}px; }}
    [look="problem"] {{ background: {bad_tint}; border-radius: {corner}px; }}
    [look="notice"] {{ background: {notice_tint}; border-radius: {corner}px; }}
    Banner {{ border: 1px solid {faded}; }}
    [look="heading"] {{ {font(Font.BOLD)} }}
    [look="question"] {{ {font(Font.QUESTION)} }}
    [look="caption"] {{ {font(Font.CAPTION)} }}
    [look="figure"] {{ {font(Font.FIGURE)} }}
    [look="muted"] {{ color: {muted}; }}
    [look="small"] {{ color: {muted}; {font(Font.SMALL)} }}
    [look="good"] {{ color: {good}; {font(Font.BOLD)} }}
    [look="bad"] {{ color: {bad}; {font(Font.SMALL)} }}

    QPushButton, QComboBox, QLineEdit, QPlainTextEdit, QSpinBox {{ background: {card};
        border: 1px solid {border}; border-radius: {corner}px; padding: {px(7)}px {px(12)}px; }}
    QPushButton:hover, QComboBox:hover {{ background: {window}; }}
    QPushButton:checked {{ background: {tint}; border-color: {tint}; color: {accent}; }}
    QPushButton::menu-indicator {{ image: none; width: 0; }}
    QPushButton[look="primary"] {{ background: {accent}; border-color: {accent}; color: {card};
        {font(Font.BOLD)} }}
    QPushButton[look="primary"]:disabled {{ background: {window}; border-color: {border};
        color: {muted}; }}
    QPushButton[look="segment"] {{ padding: {px(7)}px {px(2)}px; }}
    QPushButton[look="link"], QPushButton[look="fold"] {{ background: none; color: {accent};
        border-color: transparent; padding: {px(3)}px {px(2)}px; text-align: left; }}
    QPushButton[look="link"] {{ {font(Font.BOLD)} }}
    QPushButton[look="link"]:hover, QPushButton[look="fold"]:hover {{ background: {tint}; }}
    QPushButton[look="link"]:disabled {{ color: {faded}; }}
    QPushButton[look="chip"] {{ {font(Font.SMALL)} padding: {px(4)}px {px(10)}px; }}
    QPushButton:focus, QComboBox:focus, QLineEdit:focus, QPlainTextEdit:focus {{
        border-color: {accent}; }}
    QPushButton[look="primary"]:focus {{ border-color: {text}; }}
    QLineEdit[look="value"] {{ {font(Font.BOLD)} padding: 0 {px(2)}px; border-radius: {px(4)}px;
        border-color: transparent; }}
    QLineEdit[look="value"]:hover {{ border-color: {border}; }}
    QLineEdit[look="value"]:focus {{ border-color: {accent}; }}
    QLineEdit[look="cell"] {{ padding: {px(5)}px {px(1)}px; border-radius: {px(5)}px; }}
    QComboBox {{ padding-right: {px(8)}px; combobox-popup: 0; }}
    QComboBox::drop-down {{ border: none; width: {px(20)}px; }}
    QAbstractItemView, QTextBrowser {{ background: {card}; border: 1px solid {border};
        gridline-color: {border}; selection-background-color: {tint}; selection-color: {text}; }}
    QAbstractItemView::item {{ padding: {px(5)}px; }}
    QAbstractItemView::item:selected {{ background: {tint}; color: {text}; }}
    QHeaderView, QHeaderView::section, QTableCornerButton::section {{ background: {window};
        border: none; }}
    QHeaderView::section {{ padding: {px(4)}px {px(8)}px; {font(Font.SMALL_BOLD)} }}

    QTableView[look="table"] {{ border: none; }}
    QTableView[look="table"] QTableCornerButton::section {{ background: {card}; }}
    QTableView[look="table"] QLineEdit {{ {font(Font.SMALL)} padding: 0 {px(3)}px;
        border-radius: {px(4)}px; selection-background-color: {accent}; selection-color: {card}; }}

    QSlider {{ min-height: {2 * knob + 2 * groove + 4}px; }}
    QSlider::groove {{ height: {2 * groove}px; border-radius: {groove}px; background: {border}; }}
    QSlider::sub-page {{ border-radius: {groove}px; background: {accent}; }}
    QSlider::handle {{ width: {2 * knob - 2}px; margin: {groove - knob - 1}px 0;
        border-radius: {knob + 1}px; background: {card}; border: 2px solid {accent}; }}
    QSlider::handle:hover {{ background: {tint}; }}
    QSlider::handle:focus {{ background: {accent}; }}
    QProgressBar {{ background: {border}; border: none; border-radius: {groove}px;
        max-height: {3 * groove}px; }}
    QProgressBar::chunk {{ background: {accent}; border-radius: {groove}px; }}

    QTabBar::tab {{ color: {muted}; background: none; }}
    QTabBar::tab:hover {{ color: {text}; }}
    QTabBar[look="chapters"]::tab {{ padding: {px(12)}px 0 {px(11)}px; margin: 0 {px(11)}px;
        border-bottom: {px(3)}px solid transparent; }}
    QTabBar[look="chapters"]::tab:selected {{ color: {accent}; border-color: {accent}; }}
    QTabBar[look="pills"]::tab {{ padding: {px(6)}px {px(14)}px; margin-right: {px(3)}px;
        border: 1px solid transparent; border-radius: {px(15)}px; }}
    QTabBar[look="pills"]::tab:selected {{ color: {accent}; background: {tint}; }}
    QTabBar[resting="true"]::tab:selected {{ color: {muted}; background: transparent;
        border-color: transparent; }}
    QTabBar[look="pills"]::tab:focus {{ border-color: {accent}; }}
    QTabBar[look="chapters"]::tab:focus {{ background: {tint}; }}
    QFileDialog QToolButton {{ background: {light}; border-radius: {px(5)}px; }}
    QTabBar QToolButton {{ background: {card}; border: none; }}

    QAbstractItemView::indicator {{ width: {px(14)}px; height: {px(14)}px; background: {card};
        border: {px(2)}px solid {faded}; border-radius: {px(5)}px; }}
    QAbstractItemView::indicator:checked {{ background: {accent}; border-color: {accent}; }}
    QListWidget {{ border-radius: {corner}px; }}

    QScrollArea, [look="sheet"] {{ background: transparent; border: none; }}
    QScrollBar, QAbstractScrollArea::corner {{ background: transparent; border: none; }}
    QScrollBar:vertical {{ width: {px(SCROLL_BAR_WIDTH)}px; margin: {px(6)}px 2px; }}
    QScrollBar:horizontal {{ height: {px(SCROLL_BAR_WIDTH)}px; margin: 2px 0; }}
    QScrollBar::handle {{ background: {faded}; border-radius: {groove}px; min-height: {px(24)}px;
        min-width: {px(4)}px; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; border: none; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    """
