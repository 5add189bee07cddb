"""The commands that change the appearance: colors, size, motion and side panels."""

from dataclasses import replace

from mlexplorer.app.workspace import Workspace


def set_colors(workspace: Workspace, colors: str) -> None:
    workspace.set_appearance(replace(workspace.appearance, colors=colors))


def toggle_motion(workspace: Workspace) -> None:
    workspace.set_appearance(replace(workspace.appearance, motion=not workspace.appearance.motion))


def zoom_by(workspace: Workspace, steps: int) -> None:
    workspace.set_appearance(workspace.appearance.zoomed(steps))


def show_side(workspace: Workspace, side: str) -> None:
    workspace.open_topic()
    if not workspace.appearance.presenting:
        workspace.set_appearance(workspace.appearance.showing(side))


def toggle_side(workspace: Workspace, side: str) -> None:
    if workspace.at_start_page:
        show_side(workspace, side)
    else:
        workspace.set_appearance(workspace.with_offered_sides.toggled(side, workspace.size))


def show_study_tab(workspace: Workspace, tab: str) -> None:
    workspace.leave_still()
    workspace.open_topic()
    workspace.set_appearance(replace(workspace.appearance.showing("lesson"), study_tab=tab))


def toggle_study_tab(workspace: Workspace, tab: str) -> None:
    if "lesson" in workspace.sides_shown and workspace.appearance.study_tab == tab:
        toggle_side(workspace, "lesson")
    else:
        show_study_tab(workspace, tab)


def toggle_wide_lesson(workspace: Workspace) -> None:
    is_wide = workspace.appearance.wide_lesson and "lesson" in workspace.sides_shown
    workspace.open_topic()
    shown = workspace.appearance.showing("lesson")
    workspace.set_appearance(replace(shown, wide_lesson=not is_wide, study_tab="lesson"))
