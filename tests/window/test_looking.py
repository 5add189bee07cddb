"""Asking a plot questions: zoom, read-out, selection, comparison and motion."""

import io

import numpy as np
import pyqtgraph as pg
import pytest
from PIL import Image
from PySide6.QtCore import QEvent, QPointF, QSize, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mlexplorer.app import carrying, switches
from mlexplorer.app.exporting.writing import write_scene
from mlexplorer.core.scene import END
from mlexplorer.plotting import toolbar
from mlexplorer.plotting.ghosts import Ghost
from mlexplorer.plotting.marks.badges import Badges
from mlexplorer.plotting.marks.curves import Rule
from mlexplorer.widgets.theme import Theme
from tests.ui_driver import (
    canvas,
    click,
    control,
    drag,
    drag_pixels,
    frame,
    hover,
    mouse,
    press,
    settings,
    type_into,
    wheel,
)
from tests.window.helpers import choose_file, drop, pick, written

SHIFT, ALT = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.AltModifier
CARS = "car,weight,economy\n" + "".join(
    f"Model {n},{1000 + 50 * n + 900 * (n > 9)},{40 - n if n != 3 else 70}\n" for n in range(20)
)


def span(view):
    return view.context.x.high - view.context.x.low


def reading_at(window, panel, x, y):
    view = canvas(window, panel)
    hover(view, view.context.point(x, y))
    box = window.page.plot_grid.read_out
    return box.reading if box.isVisible() else None


def press_button(view, tip):
    drag_pixels(
        view, next(each for each in view.pointer.buttons() if each.tip == tip).rect.center()
    )


def selected(window):
    return window.workspace.view_state().selected.tolist()


def ringed(view):
    return sorted(view.plot.marks[-1].rows.tolist()) if view.plot.marks[-1].silent else []


@pytest.fixture
def cars(open_window, tmp_path):
    drop(window := open_window("overfitting"), written(tmp_path / "cars.csv", CARS))
    window.workspace.notices.clear()
    return window


def test_a_plot_is_a_pyqtgraph_view(open_window):
    view = canvas(open_window("overfitting"), "errors")
    kinds = [type(item) for item in view.scene().items()]
    assert isinstance(view, pg.GraphicsView) and pg.ViewBox in kinds
    assert sum(issubclass(kind, pg.AxisItem) for kind in kinds) == 2
    assert view.figure.view_box.viewRange()[0] == pytest.approx([-0.5, 15.5])


def test_the_wheel_zooms_about_the_pointer_and_a_drag_pans(open_window):
    window = open_window("overfitting")
    view, scene = canvas(window, "fit"), window.session.scene
    whole, at = span(view), QPointF(view.context.point(0.5, 1).toPoint())
    place = view.context.data_at(at)
    wheel(view, at, 3)
    assert span(view) < whole / 2 and view.context.data_at(at) == pytest.approx(place, abs=0.03)
    before = view.context.x.low
    drag_pixels(view, at, at + QPointF(20, 0), at + QPointF(100, 0))
    moved = 100 / view.context.area.width() * span(view)
    assert view.context.x.low == pytest.approx(before - moved, abs=0.1 * moved)
    assert window.session.scene == scene and not window.session.history.can_undo
    press_button(view, toolbar.RESET)
    assert span(view) == whole and not window.session.scene.zooms


def test_keys_a_pinch_and_a_double_click(open_window):
    window = open_window("kmeans")
    (view := canvas(window, "clusters")).setFocus()
    whole = span(view)
    press(window, "+")
    assert span(view) == pytest.approx(whole / 1.5)
    left = view.context.x.low
    press(window, "Right")
    assert view.context.x.low == pytest.approx(left + span(view) / 10, rel=0.05)
    press(window, "0")
    at, device = view.context.area.center(), QPointingDevice.primaryPointingDevice()
    pinch = Qt.NativeGestureType.ZoomNativeGesture, device, 2, at, at, at, 1.0, QPointF()
    QApplication.sendEvent(view.viewport(), QNativeGestureEvent(*pinch))
    unit = view.context.rect(0, 0, 1, 1)
    assert span(view) == pytest.approx(whole / 2, rel=0.05)
    assert unit.width() == pytest.approx(unit.height())
    mouse(view, QEvent.Type.MouseButtonDblClick, view.context.area.bottomLeft() + QPointF(9, -9))
    assert span(view) == whole


def test_the_zoom_holds_while_stepping_and_in_lectures_and_exports(open_window, tmp_path):
    window = open_window("kmeans")
    view = canvas(window, "clusters")
    wheel(view, view.context.point(1, 1), 4)
    zoom, zoomed = view.plot.zoom, span(view)
    click(window.page.timeline.restart)
    click(window.page.timeline.next)
    assert span(view) == zoomed
    state, scene = window.workspace.view_state(), window.session.scene
    list(write_scene(path := tmp_path / "out.svg", scene, state, QSize(1600, 900), Theme()))
    assert ">1.4</text>" in (svg := path.read_text("utf-8")) and ">−2</text>" not in svg
    press(window, "Ctrl+L")
    press(window, "Ctrl+S")
    choose_file(window, tmp_path / "talk.mlecture")
    pick(control(window, "source").dropdown, "Two moons")
    assert view.plot.zoom is None
    drop(other := open_window("hog"), tmp_path / "talk.mlecture")
    assert canvas(other, "clusters").plot.zoom == zoom


def test_an_image_zooms_down_to_its_pixels(open_window):
    window = open_window("hog")
    view, gray = canvas(window, "crop"), settings(window).data.gray
    wheel(view, view.context.point(400, 100), 40)
    assert span(view) < 6
    x, y = (int(place) for place in view.context.data_at(view.context.area.center()))
    at = view.context.point(x + 0.5, y + 0.5)
    assert reading_at(window, "crop", x + 0.5, y + 0.5).fields == {"gray level": str(gray[y, x])}
    assert (view.context.x.low >= 0, view.context.area.contains(at)) == (True, True)


def test_the_read_out_names_a_row_but_not_to_the_class(cars):
    reading = reading_at(cars, "fit", 1150, 70)
    assert reading.title == "Row 4: Model 3"
    assert (reading.fields["weight"], reading.fields["economy"]) == ("1150", "70")
    predicted = frame(cars).fits.predict(np.array([1150.0]))[settings(cars).degree, 0]
    assert float(reading.fields["prediction"]) == pytest.approx(predicted, rel=1e-3)
    press(cars, "F5")
    assert reading_at(cars, "fit", 1150, 70).title == "Row 4"
    assert cars.page.plot_grid.read_out.height() > 4 * cars.workspace.theme.px(20)


def test_looking_changes_nothing(cars):
    scene = cars.session.scene
    drag(cars, "fit", (1500, 60))
    drag(cars, "fit", (1150, 70), (1500, 60), (1600, 60))
    assert cars.session.scene == scene
    click(control(cars, "tool").buttons["move"])
    drag(cars, "fit", (1700, 50))
    assert len(frame(cars).points.ids) == 21


def test_a_selection_shows_through_all_steps_and_in_other_topics(cars):
    view = canvas(cars, "fit")
    drag(cars, "fit", (1150, 70))
    assert selected(cars) == ringed(view) == [4]
    point = view.context.point
    drag_pixels(view, point(2370, 35), point(2520, 20), modifiers=SHIFT)
    assert selected(cars) == [11, 12, 13]
    drag_pixels(view, point(1150, 70), modifiers=SHIFT)
    assert selected(cars) == [4, 11, 12, 13]
    lasso = [point(*xy) for xy in ((970, 45), (1130, 45), (1130, 35), (970, 35))]
    drag_pixels(view, *lasso, modifiers=ALT)
    assert selected(cars) == [1, 2, 3]
    cars.workspace.open_topic("kmeans")
    assert selected(cars) == []
    pick(control(cars, "source").dropdown, "cars.csv")
    click(cars.page.timeline.restart)
    assert ringed(canvas(cars, "clusters")) == [1, 2, 3]
    click(cars.page.timeline.selection)
    assert ringed(canvas(cars, "clusters")) == []


def test_what_it_was_before_the_change_is_one_key_away(open_window):
    window = open_window("overfitting")
    type_into(control(window, "degree").entry, "2")
    press(window, "Shift+F8")
    (ghost,) = [mark for mark in canvas(window, "fit").plot.marks if mark.label == "pinned"]
    assert isinstance(ghost, Ghost) and "degree 11" in ghost.mark.label
    assert window.page.comparison.text.text() == "Pinned: Degree = 11. Now: Degree = 2."
    press(window, "F8")
    assert not window.page.comparison.isVisible()


def test_side_by_side_shares_its_axes_and_its_zoom_across_topics(open_window):
    window = open_window("kmeans")
    press(window, "F9")
    carrying.carry_data_to(window.workspace, "dbscan")
    views = [view for view in window.page.plot_grid.views.values() if view.isVisible()]
    left, right = sorted(views, key=lambda view: view.x())
    assert "k-means" in window.page.comparison.text.text()
    assert any(isinstance(mark, Badges) for mark in left.plot.marks) and not left.plot.gestures
    wheel(left, left.context.area.center(), 3)
    assert left.plot.zoom and left.plot.zoom == right.plot.zoom
    window.workspace.open_topic("markov")
    assert not window.page.comparison.isVisible()


def centroids(plot):
    return next(mark for mark in plot.marks if isinstance(mark, Badges)).xy


def test_centroids_glide_and_no_key_waits_for_them(open_window, qtbot):
    window = open_window("kmeans")
    window.page.player.jump(1)
    view = canvas(window, "clusters")
    start = centroids(view.plot)
    assert not view.is_moving
    press(window, "PgDown")
    end, now = centroids(view.plot), centroids(view.figure.plot)
    progress = (now - start) / (end - start)
    assert view.is_moving and 0 < progress[0, 0] < 1
    assert progress == pytest.approx(np.full_like(progress, progress[0, 0]))
    press(window, "PgDown")
    assert window.session.step == 3
    qtbot.waitUntil(lambda: not view.is_moving)
    assert view.figure.plot.marks == view.plot.marks or (centroids(view.figure.plot) == end).all()
    switches.toggle_motion(window.workspace)
    press(window, "PgDown")
    assert not view.is_moving


def test_a_gif_has_the_pictures_between_its_steps(open_window, tmp_path):
    session, counts = open_window("kmeans").session, []
    for motion in (False, True):
        work = session.scene, session.view_state, QSize(640, 480), Theme(), 2, motion
        list(write_scene(path := tmp_path / "out.gif", *work))
        counts.append(Image.open(io.BytesIO(path.read_bytes())).n_frames)
    assert counts[0] == 3 and counts[1] > 8


def test_a_small_window_compares_the_weights(open_window):
    press(window := open_window("ridge-lasso", (1024, 768)), "F9")
    QApplication.processEvents()
    views = window.page.plot_grid.views
    assert views["weights"].isVisible() and views["pinned weights"].isVisible()


def test_a_pinned_path_marks_its_strength(open_window):
    press(window := open_window("ridge-lasso"), "F9")
    rules = [m for m in canvas(window, "pinned paths").plot.marks if isinstance(m, Rule)]
    assert window.session.resolved().values["lambda"] in [rule.x for rule in rules]


def test_a_small_window_keeps_undo_longer_than_redo_and_holds_its_plots_still(open_window):
    window = open_window("kmeans", (1024, 768))
    buttons, timeline = window.center.navigation.buttons, window.page.timeline
    assert buttons[window.menus.undo].isVisible() and not buttons[window.menus.redo].isVisible()
    QApplication.processEvents()
    height = timeline.height()
    window.session.edit({"k": 2, "step": END})
    for _ in range(4):
        QApplication.processEvents()
    assert timeline.offer.isVisible() and timeline.height() == height


def test_the_bar_of_parts_gets_its_room_when_it_appears_during_a_layout(open_window):
    window = open_window("ridge-lasso")
    for key in ("F5", "F9", "C", "C"):
        press(window, key)
        QTest.qWait(20)
    page = window.page
    # This is what the key C does when the caption then needs a further line.
    page.parts.bare = False
    page.timeline.setFixedHeight(page.timeline.height() + 20)
    page.layout().activate()
    QTest.qWait(50)
    assert page.parts.isVisible() and page.parts.height() >= page.parts.sizeHint().height()
    assert page.parts.geometry().bottom() < page.comparison.y()
    assert page.comparison.geometry().bottom() < page.plot_grid.y()


def test_two_actions_put_ridge_beside_lasso_when_presenting(open_window):
    press(window := open_window("ridge-lasso"), "F5")
    press(window, "C")
    ridge = window.page.controls.controls["penalty"].buttons["l2"]
    QTest.mouseClick(ridge, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
    state = window.workspace.view_state()
    assert state.pin.beside
    assert (state.pin.view_state.settings.penalty, state.settings.penalty) == ("l1", "l2")
