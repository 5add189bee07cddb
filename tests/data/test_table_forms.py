"""Tables as statistics programs, surveys, spreadsheets and this program itself write them."""

import csv
import io

import numpy as np
import openpyxl
import pytest

from mlexplorer.app.exporting.numbers import as_text, numbers_csv
from mlexplorer.cli import main
from mlexplorer.core.scene import Scene
from mlexplorer.data.editing import with_cells
from mlexplorer.data.files import read_content, read_file
from mlexplorer.data.packing import packed
from mlexplorer.data.reading.grid import UNCLEAR
from mlexplorer.data.reading.lines import scan_lines
from mlexplorer.problem import Problem
from tests.data.test_tables import contents, read
from tests.running import capped

FRUIT = {"mass": [1.5, None, 3], "width": [2, 4, 6], "kind": ["red plum", "fig", "fig"]}


@pytest.mark.parametrize(
    "text",
    [
        'mass  width kind\n1.5   2\t"red plum"\n?     4\t"fig"\n3     6\t"fig"\n',
        "% fruit\n@RELATION f\n@attribute 'mass' real\n@attribute width numeric\n"
        "@attribute kind {'red plum',fig}\n@data\n1.5,2,'red plum'\n% a note\n?,4,fig\n3,6,fig\n",
        "mass\twidth\tkind\nc\tc\td\n\t\tclass\n1.5\t2\tred plum\n?\t4\tfig\n3\t6\tfig\n",
        "mass,width,kind\nHow heavy is it?,How wide?,Which?\n1.5,2,red plum\n,4,fig\n3,6,fig\n",
        "mass,width,kind\nIts mass,Its width,Its kind\n{q:1},{q:2},{q:3}\n"
        "1.5,2,red plum\n,4,fig\n3,6,fig\n",
        *(
            f"mass,width,kind\n1.5,2,red plum\n{gap},4,fig\n3,6,fig\n"
            for gap in ("NULL", "None", ".", "..", "-", ":", "#DIV/0!")
        ),
    ],
)
def test_forms_of_one_table(text):
    assert contents(read(text)) == FRUIT


def test_spaces_may_part_numbers_with_decimal_commas():
    assert contents(read("x y\n1,5 2,5\n2,5 3,5\n3,5 4\n")) == {
        "x": [1.5, 2.5, 3.5],
        "y": [2.5, 3.5, 4],
    }


def test_declared_roles_hold():
    table = read("a\tb\tc\td\nc\tc\tc\ts\nclass\tignore\t\tmeta\n1\t2\t3\tx\n4\t5\t7\tx\n")
    assert [c.role.value for c in table.columns] == ["target", "unused", "feature", "name"]


def test_na_is_a_label_and_a_lone_quote_between_tabs_is_text():
    assert contents(read("land,n\nNA,1\nDE,2\n"))["land"] == ["NA", "DE"]
    assert contents(read('say\tn\n"oh\t1\nno\t2\n')) == {"say": ['"oh', "no"], "n": [1, 2]}


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("size;weight\n0;-536\n-0;362\n1;1,304\n0;947", "1,304 in weight is read as 1.304"),
        ('picks,w\n"1,3",1.250\n"2,4",2.500\n', "1.250 in w is read as 1250"),
        ('age,sports\n20,"1,3"\n21,2\n22,"2,4"\n', "1,3 in sports is read as 1.3"),
    ],
)
def test_a_comma_that_may_be_no_decimal_mark_gets_a_notice(text, notice):
    table = read(text)
    assert notice in table.notices_about([table.columns[1].name])[0]
    assert not read(text, decimal="comma").private_notices()


def test_a_column_keeps_its_own_decimal_mark_through_a_long_table(monkeypatch):
    monkeypatch.setattr("mlexplorer.data.reading.delimited._SLAB_ROWS", 100)
    table = read("a,b\n" + '0.5,"2,5"\n' * 100 + "0.5,1.250\n" * 200)
    assert contents(table) == {"a": [0.5] * 300, "b": [2.5] * 100 + [1250] * 200}


def test_a_far_out_code_is_suspected_and_missing_once_the_user_says_so():
    text = "rain,wind\n1,-999\n-999,2\n3,4\n2,3\n5,1\n"
    assert read(text).layout.suspected == (("rain", -999), ("wind", -999))
    table = read(text, missing=(("Rain", -999),))
    assert contents(table) == {"rain": [1, None, 3, 2, 5], "wind": [-999, 2, 4, 3, 1]}
    with pytest.raises(Problem, match="no column “snow”"):
        read(text, missing=(("snow", -999),))


def test_every_digit_is_read_and_late_flaws_keep_their_line():
    values = np.random.default_rng(0).normal(size=5000) * 1e-4
    rows = [f"{value:.25f},{n % 7 or ''}" for n, value in enumerate(values)]
    assert read("\n".join(["a,b", *rows, ""])).columns[0].values.tolist() == values.tolist()
    rows[3000], rows[3500], rows[4000] = "1", ",", "2,oops"
    table = read("\n".join(["a,b", *rows, ""]))
    assert table.row_count == 4999 and "end of line 3,002" in table.notices[0]
    assert "“oops” in row 4,000 (line 4,002)" in table.columns[1].flaw


@pytest.mark.parametrize("topic_id", ["pca", "kmeans", "association", "markov"])
def test_exported_numbers_read_back(topic_id, qapp):
    content = numbers_csv(topic_id, capped(Scene(topic_id).at(1), 400))
    header, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    table = read(content)
    assert [column.name for column in table.columns] == header and table.row_count == len(rows)
    written = [float(row[header.index("x")] or "nan") for row in rows]
    np.testing.assert_array_equal(table.column("x").values, written)


def test_text_that_an_export_guards_reads_back_as_it_was():
    rows = [["=sum", "n"], ["-minus", 1], ["@home", 2], ["'tis", 3]]
    csv.writer(text := io.StringIO()).writerows(map(as_text, row) for row in rows)
    assert contents(read(text.getvalue()))["=sum"] == ["-minus", "@home", "'tis"]


def workbook(**sheets):
    (book := openpyxl.Workbook()).remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_the_sheet_with_most_numbers_has_merged_cells_and_numbers_as_text():
    rows = [["site", "depth"], ["A", 1.234], [None, "2,5"], ["B", 4]]
    book = workbook(Cover=[["Made by", "us"], ["In", "May"]], Data=rows)
    book["Data"].merge_cells("A2:A3")
    table = read(saved(book))
    assert contents(table) == {"site": [*"AAB"], "depth": [1.234, 2.5, 4]}
    assert "also has “Cover”" in table.notices[0]


def test_a_heading_and_a_cell_of_several_lines_keep_the_lines_counted():
    rows = ['"two\nlines",n', '"a\n\n1,2\nb",1', *[f'"x, y",{n}' for n in range(50)], "z,oops"]
    table = read("\n".join([*rows[:30], rows[0], '"",""', *rows[30:], ""]))
    assert [c.name for c in table.columns] == ["two lines", "n"] and table.row_count == 52
    assert table.columns[0].text(0) == "a\n\n1,2\nb"
    assert "“oops” in row 52 (line 60)" in table.columns[1].flaw


def test_a_long_column_of_names_keeps_each_with_its_row():
    names = [f"Person {n * 7919 % 20011}" for n in range(12_000)]
    names[5], names[9] = "N/A", "NA"
    column = read("name,n\n" + "".join(f"{name},1\n" for name in names)).columns[0]
    assert [column.text(n) for n in range(12_000)] == [*names[:5], "", *names[6:]]


@pytest.mark.parametrize("blank", ['"",""', " ", ",", ""])
def test_a_total_is_found_above_any_number_of_blank_lines(blank):
    rows = ["kind,n", *(f"k{n},{n}" for n in range(9)), "Total,36", *[blank] * 100]
    assert contents(read("\n".join(rows)))["n"] == list(range(9))


@pytest.mark.parametrize("seed", range(20))
def test_the_cells_of_a_line_are_counted_as_the_csv_module_does_or_left_unclear(seed):
    rng = np.random.default_rng(seed)
    cells = ["1", "", " ", '""', '"a,b"', '"a""b,"', '5" x', 'a"b,c"', ' "p,q"', '"open', "!"]
    lines = [",".join(rng.choice(cells, rng.integers(1, 5))) + "\n" for _ in range(200)]
    counts = scan_lines("".join(lines).encode(), ",", "t.csv").counts[1:]
    assert 0.1 < np.mean(counts == UNCLEAR) < 0.9
    for line, count in zip(lines, counts, strict=True):
        row = next(csv.reader([line], skipinitialspace=True))
        assert count in (UNCLEAR, len(row) if any(row) else 0), line


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_late_in_a_large_file(encoding):
    table = read(("place,n\n" + "Bern,1\n" * 200_000 + "Zürich,2\nGenève,3\n").encode(encoding))
    assert table.columns[0].text(200_000) == "Zürich"


def test_of_two_equally_common_spellings_the_first_is_kept():
    assert set(contents(read("color,n\n" + "red,1\nRed,2\n" * 50))["color"]) == {"red"}


def test_codes_keep_every_digit_and_words_among_numbers_spoil_no_sign(tmp_path, qapp):
    rows = [
        [f"{99_999 - 20 * n:05}", f"{10**19 + n}", f"{n % 12 + 1:02}", f"-{n}.5", n % 7, n % 5]
        for n in range(5000)
    ]
    rows[3][3] = "unknown"
    with (given := tmp_path / "a.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["zip", "card", "month", "debt", "x", "y"], *rows])
    assert read(given.read_bytes()).numeric_names == ("month", "x", "y")
    out = tmp_path / "out.csv"
    assert main(["export", "kmeans", str(out), "--rows", "--data", str(given)]) == 0
    _, *saved = csv.reader(io.StringIO(out.read_text("utf-8-sig")))
    assert [(r[0], r[1], r[3]) for r in saved] == [(r[0], r[1], r[3]) for r in rows]


@pytest.mark.parametrize("kind", ["table", "baskets"])
@pytest.mark.parametrize("separator", [",", "\t"])
def test_damage_late_in_a_file_of_utf_8_is_named(kind, separator):
    content = '"Zürich",1\n'.replace(",", separator).encode() * 100_000 + b"\xff\n"
    with pytest.raises(Problem, match="not in the encoding utf-8"):
        read_content(content, "t.csv", kind)


def test_a_file_with_a_byte_order_mark_reads_like_one_without(tmp_path):
    (path := tmp_path / "a.csv").write_text('"größe",n\n1,2\n3,4\n', "utf-8-sig")
    assert contents(read_file(path)) == {"größe": [1, 3], "n": [2, 4]}


@pytest.mark.parametrize("odd", ["", "é\ud800", "a\0b"])
def test_packed_texts_come_back_as_they_were(odd):
    texts = [odd, *map(str, range(10_000)), odd]
    kept = packed(texts)
    assert (list(kept), kept[-1], kept[1:3]) == (texts, odd, ("0", "1"))


PEOPLE = "name,mark,age\nAnn,1.5,20\nBob,7,25\nCy,3,30\nDi,4,21\nEd,2,22\n"


@pytest.mark.parametrize(
    "text",
    [
        f"{PEOPLE}Mean,3.9,24\nStandard deviation,2.3,4.5\nStd. Dev.,2.3,4.5\n",
        f"{PEOPLE}Total,17.5,118\nMax,7,30\nMin,1.5,20\n",
        f"{PEOPLE},17.5,118\n",
        f"{PEOPLE}Min,1.5,20\nMax,7,30\nSD,2.2,4\nAvg,3.5,23.6\nN,5,5\n",
        f"{PEOPLE}SD,2.18,4.04\n",
        f"{PEOPLE}\nMax,10,99\nAverage,3.5,23.6\n",
        f"{PEOPLE}Total marks,17.5,\n",
        PEOPLE.replace("Cy", "Bob Total,7,25\nCy"),
        f"{PEOPLE}Max,7,30\nMean,3.5,23.6\nSD,2.2,4\n",
        PEOPLE.replace("Cy", "Subtotal,8.5,45\nCy") + "Both,17.5,118\n",
        f"{PEOPLE}Gesamt,17.5,118\n".replace(",", ";").replace(".", ","),
        f"{PEOPLE}\nSource: the office, room 4, 2024, page 3\n",
        f"Date:,2024-01-01,\nAuthor:,us,\n,,\n{PEOPLE}",
        PEOPLE.replace("Cy", "Subtotal,8.5,45\nCy") + "Subtotal,9,73\nTotal,17.5,118\n",
        PEOPLE.replace("Cy", "\ufeffname,mark,age\nCy"),
    ],
)
def test_summaries_notes_and_titles_are_left_out_with_a_notice(text):
    table = read(text)
    assert contents(table) == contents(read(PEOPLE)) and "Left out" in table.notices[0]


@pytest.mark.parametrize(
    "text",
    [
        f"{PEOPLE}Max,4.5,22\n",
        f"{PEOPLE}Max,9,31\n",
        f"{PEOPLE}Max,9,31\nMax,9,31\n",
        f"{PEOPLE}Max,9,31\nN,4,22\nN,3,20\n",
        PEOPLE.replace("Di", "\nDi") + "Max,4.5,22\n",
        f"{PEOPLE}Total Recall,9,31\n",
        "P,x,y\nA,0,0\nB,0,0\nC,0,0\nD,0,0\nE,100,0\nF,100,0\n",
        f"{PEOPLE}SD,4.5,22\n",
        f"{PEOPLE}Variance,4.5,22\n",
        f"{PEOPLE}Ann,17.5,118\n",
        f"{PEOPLE}\nMission: Impossible,7,25\n",
        "P,x,y\nA,0,0\nB,1,0\nC,0,1\nD,1,1\n",
        "P,x,y\nA,1,1\nB,1,2\nC,2,1\nD,2,2\nE,3,3\nF,9,9\n",
        "Name:,Age:,\nAnn,1,2\nBob,3,4\nCy,5,7\n",
    ],
)
def test_a_row_that_only_resembles_a_summary_or_a_title_stays(text):
    table = read(text)
    assert table.row_count == len(list(filter(None, text.splitlines()))) - 1 and not table.notices


def test_a_long_table_loses_its_subtotals_and_its_unnamed_sums():
    rows = [f"p{n},{n},{n % 7}" + "\nSubtotal,1,1" * (n % 900 == 899) for n in range(9000)]
    sums = f",{sum(range(9000))},{sum(n % 7 for n in range(9000))}"
    assert contents(read("\n".join(["who,a,b", *rows, sums])))["a"] == list(range(9000))


@pytest.mark.parametrize("detail", ["Date:,2024-01-01", "Year:,2024", "By:,us"])
def test_a_detail_over_two_columns_is_no_header(detail):
    assert contents(read(f"{detail}\nt,a\n1,2\n2,5\n3,9\n")) == {"t": [1, 2, 3], "a": [2, 5, 9]}


def test_amounts_of_many_shapes_are_read_to_the_last_digit():
    cents = (np.random.default_rng(0).normal(size=3000) * 10.0 ** (np.arange(3000) % 12)).round()
    forms = "${:,.2f}", "{:,.2f}\u00a0€", "$ ({:,.2f})", "({:.2f})", "−{:,.2f}", "{:.0f}%"
    cells = [forms[n % 6].format(abs(c) / (1 if n % 6 == 5 else 100)) for n, c in enumerate(cents)]
    wanted = [abs(c) / (-100 if 2 <= n % 6 < 5 else 100) for n, c in enumerate(cents)]
    assert contents(read("\n".join(["n\tcost", *(f"1\t{c}" for c in cells)])))["cost"] == wanted


@pytest.mark.parametrize("row", [0, 7, 19])
def test_a_stray_among_dates_is_named(row):
    days = [f"2024-02-{day:02}" for day in range(1, 21)]
    days[row] = "2024-02-30"
    table = read("day,n\n" + "".join(f"{day},1\n" for day in days))
    assert "“2024-02-30” is not a date" in table.private_notices()[0]


def test_a_column_of_dates_refuses_typed_text_that_is_none():
    table = read("month,n\n1949-01,1\n1949-02,4\n1949-03,2\n")
    assert with_cells(table, np.array([1]), [0], [["1949-12"]]).columns[0].holds_dates
    with pytest.raises(Problem, match="“1949-13” is not a date"):
        with_cells(table, np.array([1]), [0], [["1949-13"]])


@pytest.mark.parametrize(
    "text",
    [
        "T1: a, b\nT2: a, c, d\nT3: b, c\n",
        "{a, b}\n{a, c, d}\n{b, c}",
        "TID\tItems\nT100\t{a, b}\nT200\t{a, c, d}\nT300\t{b, c}\n",
        "T0: {a, b}\nT1: {a, c, d}\nT2: {b, c}\n",
        "no,items,cost\n1,\"['a', 'b']\",3\n2,\"['a', 'c', 'd']\",4\n3,\"['b', 'c']\",2\n",
        "T1: a b\nT2: a c d\nT3: b c\n",
        "[a, b]\n[a, c, d]\n[b, c]",
        "{a, b}, {a, c, d}, {b, c}",
        "[1] {a,b}\n[2] {a,c,d}\n[3] {b,c}",
        "(a, b)\n(a, c, d)\n(b, c)",
        "T1 = {a, b}\nT2 = {a, c, d}\nT3 = {b, c}",
        "1. {a, b}\n2. {a, c, d}\n3. {b, c}",
        '[\n  ["a", "b"],\n  ["a", "c", "d"],\n  ["b", "c"]\n]\n',
        "T = {{a, b}, {a, c, d}, {b, c}}",
        "[['a', 'b'], ['a', 'c', 'd'], ['b', 'c']]",
        "data = [['a', 'b'],\n ['a', 'c', 'd'],\n ['b', 'c']]",
        'order,item,options\n1,a,{}\n1,b,"{x, y}"\n2,a,{}\n2,c,{}\n2,d,{}\n3,b,{}\n3,c,{}\n',
        "order,item\n{A-1},a\n{A-1},b\n{A-2},a\n{A-2},c\n{A-2},d\n{A-3},b\n{A-3},c\n",
        "name,a,b,c,d\nAnn,1,1,0,0\nBob,1,0,1,1\nMax,0,1,1,0\n",
        "a b\na c d\nb c\n",
        "TID,a,b,c,d\n1,1,1,0,0\n2,1,0,1,1\n3,0,1,1,0\nTotal,2,2,2,1\n",
    ],
)
def test_baskets_as_textbooks_write_them(text):
    baskets, clean = (read_content(t.encode(), "b", "baskets") for t in (text, "a,b\na,c,d\nb,c"))
    assert (baskets.items, baskets.count) == (clean.items, 3)
    assert baskets.members.tolist() == clean.members.tolist()
