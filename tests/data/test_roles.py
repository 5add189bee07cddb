"""Each column gets a role, and the topics take their default columns from the roles."""

import zipfile

import numpy as np
import pytest

from mlexplorer.core.editing import edited
from mlexplorer.core.lecture import Slide
from mlexplorer.core.scene import Scene
from mlexplorer.data.points import Points
from mlexplorer.problem import Problem
from mlexplorer.storage.lecture_file import write_lecture
from mlexplorer.topics import registry
from tests.data.test_tables import read

RNG = np.random.default_rng(0)
NUMBERS = RNG.integers(10**7, 10**8, 20)
EXAM, LAB = RNG.integers(0, 100, (2, 20))


def table_of(**columns):
    return read(
        "\n".join(",".join(map(str, r)) for r in [columns, *zip(*columns.values(), strict=True)])
    )


def values_in(topic_id, table, **settings):
    topic = registry.topic_of(topic_id)
    return topic.resolve(edited(topic, Scene(topic_id), {"data": table, **settings})).values


def test_default_roles():
    table = table_of(
        row=range(1, 21),
        who=[f"Pupil {n}" for n in range(20)],
        day=[f"{n}.3.2024" for n in range(1, 21)],
        group=EXAM % 3,
        exam=EXAM,
        lab=LAB,
        bonus=[1, 2, *[""] * 18],
    )
    roles = ["identifier", "name", "time", "class", "feature", "target", "unused"]
    assert [column.role.value for column in table.columns] == roles


@pytest.mark.parametrize(
    "heading",
    ["Student ID", "studentid", "Student No.", "Student #", "Matrikelnummer", "ID number"],
)
def test_a_students_number_is_no_feature_and_stays_out_of_lectures(heading, tmp_path):
    table = table_of(exam=EXAM, **{heading: NUMBERS}, lab=LAB)
    assert values_in("kmeans", table)["columns"] == ("exam", "lab")
    topic = registry.topic_of("kmeans")
    scene = edited(topic, Scene("kmeans"), {"data": table}).at(1)
    list(write_lecture(path := tmp_path / "talk.mlx", [Slide.of("", topic, scene, 1)]))
    with zipfile.ZipFile(path) as archive:
        content = b"".join(map(archive.read, archive.namelist()))
    assert np.float64(EXAM[0]).tobytes() in content
    assert np.float64(NUMBERS[0]).tobytes() not in content


@pytest.mark.parametrize("topic_id", ["kmeans", "pca", "overfitting"])
def test_an_identifier_does_not_make_up_for_a_missing_column(topic_id):
    with pytest.raises(Problem, match="has 1 besides the identifier Student ID"):
        values_in(topic_id, table_of(**{"Student ID": NUMBERS}, exam=EXAM))


def test_an_identifier_can_be_chosen_and_a_count_of_rows_serves_as_x():
    table = table_of(id=NUMBERS, exam=EXAM)
    assert values_in("kmeans", table, columns=["id", "exam"])["columns"] == ("id", "exam")
    assert values_in("overfitting", table_of(day=range(1, 21), exam=EXAM))["x"] == "day"


def test_a_spreadsheets_day_numbers_under_the_name_date_are_a_time():
    table = table_of(date=45_000 + EXAM, pay=45_000 + LAB)
    assert [column.role.value for column in table.columns] == ["time", "target"]


def test_a_time_is_the_x_axis_in_days():
    table = read("Month,Guests\n1970-01,112\n1970-02,118\n1970-03,132\n1970-04,129\n")
    values = values_in("overfitting", table)
    points = Points.from_table(table, values["x"], values["y"])
    assert points.x_is_date and points.xy[:, 0].tolist() == [0, 31, 59, 90]


def test_a_table_that_was_saved_with_results_keeps_its_features():
    own = {f"column {n}": RNG.normal(size=20) for n in (1, 2, 3)} | {"column 4": EXAM % 3}
    shares = RNG.uniform(size=20)
    clustered = table_of(**own, cluster=LAB % 2, **{"responsibility 1": shares})
    values = values_in("gmm", clustered)
    assert values["columns"] == tuple(own)[:3] and values["label"] == "column 4"
    fitted = table_of(size=LAB, price=EXAM, prediction=shares, residual=EXAM - shares)
    assert fitted.feature_names() == ("size", "price") and fitted.target_name == "price"
    assert table_of(size=LAB, residual=shares).target_name == "residual"
