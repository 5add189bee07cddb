"""A table as people really save it reads like a clean one, or the message names the cause."""

import contextlib
import csv
import datetime
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlexplorer.data.files import read_content
from mlexplorer.data.layout import Layout
from mlexplorer.data.reading.numbers import number_in
from mlexplorer.problem import Problem


def read(text, **layout):
    content = text if isinstance(text, bytes) else text.encode()
    return read_content(content, "t.csv", "table", Layout(**layout))


def contents(table):
    return {
        c.name: [None if np.isnan(v) else c.labels[int(v)] if c.labels else v for v in c.values]
        for c in table.columns
    }


CLEAN = {"year": [1980, 1981, 1982], "level": [5.25, 4.5, 1200]}
ROWS = "1980,5.25\n1981,4.5\n1982,1200\n"


@pytest.mark.parametrize(
    "text",
    [
        f"year,level\n{ROWS}",
        f"\ufeffyear,level\n{ROWS}".replace("\n", "\r\n"),
        f"year,level\n{ROWS}".replace("\n", "\r"),
        f"year,level\n{ROWS}".encode("utf-16"),
        "year;level\n1980;5,25\n1981;4,5\n1982;1.200",
        "year\tlevel\n1980\t5,25\n1981\t4,5\n1982\t1 200,0\n",
        'year,level\n1980,"5,25"\n1981,"4,5"\n1982,1200\n',
        'year,level\n1980,$5.25\n1981,$4.50\n1982,"$1,200.00"\n',
        "sep=;\nyear;level\n1980;5.25\n1981;4.5\n1982;1'200\n",
        f"Lake survey\n\n year , level \n{ROWS}",
        f"Lake survey,\n,\nyear,level\n{ROWS},\n,\n",
        f"Lake survey, spring\nyear,level\n{ROWS}",
        f"```csv\nyear,level\n{ROWS}```\n",
        f"Lake,Lake\nyear,level\n{ROWS}",
        f"Station,12\nMade by,us\n\nyear,level\n{ROWS}",
        f"# a comment, with, commas\nyear,level\n{ROWS}# another\n",
        f"year,level\n,(m)\n{ROWS}",
        f"year,level\n{ROWS}Total,1209.75\n\nSource: the lake office\n",
        "year,level\n1980,5.25\n\nyear,level\n1981,4.5\n1982,1200\n",
        "year,level,\n1980,5.25,\n1981,4.5,\n1982,1200,\n",
        "year,level\n1980,5.25,\n1981,4.5,\n1982,1200,\n",
        ",,\n,year,level\n,1980,5.25\n,1981,4.5\n,1982,1.2E+03\n",
        "Levels, in m\nyear;level\n1980;5,25\n1981;4,5\n1982;1200\n",
    ],
)
def test_forms_of_one_table(text):
    assert contents(read(text)) == CLEAN


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,2\n3,4\n", {"column 1": [1, 3], "column 2": [2, 4]}),
        ("1,\n3,4\n5,6\n", {"column 1": [1, 3, 5], "column 2": [None, 4, 6]}),
        ("ann,2\nbob,4\n", {"column 1": ["ann", "bob"], "column 2": [2, 4]}),
        ("x,X, x\n1,2,3\n", {"x": [1], "X (2)": [2], "x (3)": [3]}),
        ("level\n5,25\n4,5\n3\n", {"level": [5.25, 4.5, 3]}),
        ("Survey\n\nlevel\n5.25\n4.5\n", {"level": [5.25, 4.5]}),
        ("level\n5.25\n4.5\n3\n\nSource: us\n", {"level": [5.25, 4.5, 3]}),
        ("Kind of day\nsun\nrain\nsun\n", {"Kind of day": ["sun", "rain", "sun"]}),
        ("It was good\nIt was bad\n", {"column 1": ["It was good", "It was bad"]}),
        ("sun\nrain\nSun\nsun\n", {"column 1": ["sun", "rain", "sun", "sun"]}),
        ("place,1990,2000\nA,3,4\nB,5,6\n", {"place": ["A", "B"], "1990": [3, 5], "2000": [4, 6]}),
        (",0,1\n0,3.5,4\n1,5,6\n", {"column 1": [0, 1], "0": [3.5, 5], "1": [4, 6]}),
        (",x\nA,3\nB,5\n", {"column 1": ["A", "B"], "x": [3, 5]}),
        ("x\ty\nA\t1\t2\nB\t3\t4\n", {"column 1": ["A", "B"], "x": [1, 3], "y": [2, 4]}),
        ("a,b\nNA,?\nN/A,-inf\nnan,1\n2,\n", {"a": [None] * 3 + [2], "b": [None, None, 1, None]}),
        ('a,b\n1,"x, ""y""\nz"\n2,w\n', {"a": [1, 2], "b": ['x, "y"\nz', "w"]}),
        ("a,tags\n1,x;y\n2,y;z\n", {"a": [1, 2], "tags": ["x;y", "y;z"]}),
        ("a,b\n2020_01,1\n2020_02,2\n", {"a": ["2020_01", "2020_02"], "b": [1, 2]}),
        ("a;b\n1.2.2020;45%\n1.3.2020;(3)\n", {"a": ["1.2.2020", "1.3.2020"], "b": [0.45, -3]}),
        ("a,b\nNew York,１２\nnew\u00a0york,3\n", {"a": ["New York"] * 2, "b": [12, 3]}),
        ("a,b\n0,1\n1.250,2\n2.375,3\n", {"a": [0, 1.25, 2.375], "b": [1, 2, 3]}),
        ("time,top speed\ns,km/h\n1,2\n3,4\n", {"time": [1, 3], "top speed": [2, 4]}),
        (
            "a,b,c\nx,1,2\ny,3,4\nz,5,6\nTotal,9,12\nAverage,3,4\n",
            {"a": [*"xyz"], "b": [1, 3, 5], "c": [2, 4, 6]},
        ),
        (
            "a,b,c\n1,x,2\n2,y,4\n3,z,6\n,Total,12\n",
            {"a": [1, 2, 3], "b": [*"xyz"], "c": [2, 4, 6]},
        ),
        (
            "who,400,450\nA,0.5,0.7\nB,1.5,2\n",
            {"who": ["A", "B"], "400": [0.5, 1.5], "450": [0.7, 2]},
        ),
        ("x y\n1.5  2\n3 -4\n", {"x": [1.5, 3], "y": [2, -4]}),
        (
            "day,temp °C,cost\n1,2.5,£12\n2,3,£3\n".encode("cp1252"),
            {"day": [1, 2], "temp °C": [2.5, 3], "cost": [12, 3]},
        ),
        (
            "Ware;Preis\nx;3,22 €\ny;4,5 €\n".encode("cp1252"),
            {"Ware": ["x", "y"], "Preis": [3.22, 4.5]},
        ),
        ("год;уровень\n1;3\n4;6\n".encode("cp1251"), {"год": [1, 4], "уровень": [3, 6]}),
    ],
)
def test_layouts(text, expected):
    assert contents(read(text)) == expected


@pytest.mark.parametrize(
    ("header", "encoding"),
    [
        ("Größe;Gewicht", "cp1252"),
        ("año;niños", "cp1252"),
        ("wysokość;długość", "cp1250"),
        ("yaş;ağırlık", "cp1254"),
        ("рост;вес", "cp1251"),
        ("身長;体重", "cp932"),
    ],
)
def test_a_guessed_encoding_is_named_with_a_word_and_can_be_chosen(header, encoding):
    content = (header + "".join(f"\r\n{n},5;{n * n}" for n in range(400))).encode(encoding)
    guessed = read(content)
    assert guessed.layout.encoding in guessed.notices[0]
    assert guessed.layout.word in guessed.columns[0].name
    assert f"“{guessed.layout.word}”" in guessed.private_notices()[0]
    assert guessed.columns[1].values[-1] == 399**2
    assert list(contents(read(content, encoding=encoding))) == header.split(";")


def test_unicode_needs_no_notice_and_a_wrong_encoding_is_named():
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        table = read("上下;体重\n1;2\n3;4\n".encode(encoding))
        assert (list(contents(table)), table.notices) == (["上下", "体重"], ())
    for encoding, cause in (("utf-8", "not in the encoding utf-8"), ("elvish", "no encoding")):
        with pytest.raises(Problem, match=cause):
            read("Größe\n1\n".encode("cp1252"), encoding=encoding)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        (bytes(range(256)) * 8, "binary"),
        ("a,b\n1,2\n3,4,5\n6,7\n", "Line 3 .* 3 values for 2 columns"),
        ("a,b\n1980,5,25\n1981,4,5\n", "Line 2 .* 3 values for 2 columns"),
        ('a,b\n1,"x\n2,y\n', "quote on line 2"),
        ('0\n"', "quote on line 2"),
        ("a,b,c\n1,2,3\n4,5,6\n7,", "cut off"),
        ("a;b\n1.250;1\n2.500;2\n", "1.250 could be 1.25 or 1250"),
        ("a\tb\n1,250\t1\n2,500\t2\n", "1,250 could be 1250 or 1.25"),
        ("a\tb\n950\tx\n1,200\ty\n", "1,200 could be"),
        ("x y\n1 200\n2 300\n", "could be one number or 2"),
        (b"PK\x03\x04 and no more", "damaged"),
        (",".join(["1"] * 2001), "2,000 columns"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(Problem, match=cause):
        read(text)


@pytest.mark.parametrize("row", [1, 2, 4])
def test_a_stray_word_is_named_with_its_row(row):
    cells = ["1.5", "2.5", "3.5", "4.5"]
    cells[row - 1] = "oops"
    table = read("name,value\n" + "".join(f"{n},{c}\n" for n, c in zip("abcd", cells, strict=True)))
    assert table.numeric_names == ()
    assert f"value has “oops” in row {row} (line {row + 1})" in table.private_notices()[0]


@pytest.mark.parametrize("cell", ["absent", "170 cm"])
def test_a_first_row_of_words_does_not_displace_the_header(cell):
    table = read(f"name,one,two\nAnn,{cell},{cell}\nBob,1,2\nCy,3,4\nDi,5,6\n")
    assert (
        list(contents(table)) == ["name", "one", "two"]
        and f"“{cell}” in row 1" in table.private_notices()[0]
    )


def test_overrides():
    text = "a;b\n1.250;1\n2.500;2\n"
    assert contents(read(text, decimal="comma"))["a"] == [1250, 2500]
    assert contents(read(text, decimal="point"))["a"] == [1.25, 2.5]
    assert contents(read("1,2\n3,4\n", header=1)) == {"1": [3], "2": [4]}
    assert contents(read("a\nb\n", header=0)) == {"column 1": ["a", "b"]}
    assert contents(read("1,5\n3,4\n", separator="none")) == {"column 1": [1.5, 3.4]}


def test_a_square_table_with_matching_names_holds_distances():
    assert read(",A,B\nA,0,3\nB,3,0\n").distances.tolist() == [[0, 3], [3, 0]]
    assert read(",A,B\nA,0,3\nC,3,0\n").distances is None


def _xlsx(rows):
    import openpyxl

    book = openpyxl.Workbook()
    book.active.title = "Cover"
    sheet = book.create_sheet("Data")
    for row in rows:
        sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def _xls(rows):
    import xlwt

    sheet = (book := xlwt.Workbook()).add_sheet("Data")
    for r, row in enumerate(rows):
        for c, value in enumerate(row):
            sheet.write(r, c, value)
    book.save(file := io.BytesIO())
    return file.getvalue()


def _ods(rows):
    from odf import opendocument, table, text

    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Data")
    for row in rows:
        sheet.addElement(line := table.TableRow())
        for value in row:
            kind = (
                {"valuetype": "string"}
                if isinstance(value, str)
                else {"valuetype": "float", "value": value}
            )
            line.addElement(cell := table.TableCell(**kind))
            cell.addElement(text.P(text=str(value)))
    book.spreadsheet.addElement(sheet)
    book.write(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("write", [_xlsx, _xls, _ods])
def test_workbooks(write):
    rows = [["Lake survey"], [""], ["year", "level"], *zip(*CLEAN.values(), strict=True)]
    assert contents(read(write(rows))) == CLEAN
    assert contents(read(write([["a"], [1.234], [5.678]]))) == {"a": [1.234, 5.678]}
    with pytest.raises(Problem, match="cut off"):
        read(write(rows)[:700])


def test_a_workbooks_dates_are_labels_and_its_sheets_can_be_chosen():
    content = _xlsx([["day", "rain"], [datetime.date(2020, 1, 2), 0.1]])
    assert contents(read(content, sheet="Data")) == {"day": ["2020-01-02"], "rain": [0.1]}
    with pytest.raises(Problem, match="It has: Cover, Data"):
        read(content, sheet="Other")


def test_a_table_at_the_limit_of_columns_is_read():
    assert len(read(",".join(["1"] * 2000)).columns) == 2000


@given(st.floats(-1e12, 1e12), st.sampled_from([",", " ", "\u00a0", "'", ""]), st.integers(0, 6))
def test_a_written_number_reads_back(value, thousands, decimals):
    written = f"{value:,.{decimals}f}"
    wanted = float(written.replace(",", ""))
    written = written.replace(",", thousands)
    assert number_in(written, "point") == wanted
    assert number_in(written.translate(str.maketrans(".,-", ",.−")), "comma") == wanted


@st.composite
def saved_tables(draw):
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    count, decimal = draw(st.integers(4, 30)), draw(st.sampled_from(".,"))
    truth, columns = {}, []
    for name in ["size", "weight", "price in €", "height"][: draw(st.integers(2, 4))]:
        places, grouped = draw(st.integers(0, 4)), draw(st.sampled_from(["", ","]))
        values = rng.normal(0, 10 ** draw(st.integers(0, 6)), count)
        cells = [f"{value:{grouped}.{places}f}" for value in values]
        truth[name] = [float(cell.replace(",", "")) for cell in cells]
        cells = [c.translate(str.maketrans(".,", ",.")) if decimal == "," else c for c in cells]
        if name != "size" and draw(st.booleans()):
            gap = draw(st.integers(0, count - 1))
            truth[name][gap], cells[gap] = None, draw(st.sampled_from(["", "NA", "?", "NaN"]))
        columns.append(cells)
    if draw(st.booleans()):
        truth["place"] = rng.choice(["Zürich", "the café, north side", "a; b"], count).tolist()
        columns.append(truth["place"])
    rows = [list(truth), *map(list, zip(*columns, strict=True))]
    for _ in range(draw(st.integers(0, 3))):
        rows.insert(draw(st.integers(0, len(rows))), [""] * draw(st.sampled_from([0, len(truth)])))
    if draw(st.booleans()):
        rows.insert(
            0, ["Survey of the lakes, 2020", *[""] * draw(st.sampled_from([0, len(truth) - 1]))]
        )
    form = {
        "delimiter": draw(st.sampled_from(",;\t")),
        "lineterminator": draw(st.sampled_from(["\n", "\r\n", "\r"])),
        "quoting": draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])),
    }
    csv.writer(text := io.StringIO(), **form).writerows(rows)
    return text.getvalue().encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))), truth


@settings(max_examples=300)
@given(saved_tables())
def test_any_saved_form_reads_back_or_is_called_unclear(saved):
    content, truth = saved
    try:
        table = read(content)
    except Problem as problem:
        assert "Choose the decimal mark" in str(problem)
    else:
        notices = " ".join(table.private_notices())
        assert contents(table) == truth or "Choose the decimal mark" in notices


@settings(max_examples=300)
@given(st.text('ab01.,;\t\n"#-e% ', max_size=60), st.sampled_from(["table", "baskets"]))
def test_no_text_breaks_a_reader(text, kind):
    with contextlib.suppress(Problem):
        data = read_content(text.encode(), "t.csv", kind)
        assert data.count if kind == "baskets" else len({len(c.values) for c in data.columns}) == 1


def test_very_many_names_keep_their_spelling_and_letter_case_never_matters_in_a_gap():
    rows = "".join(f"name {n},{n}\n" for n in range(10_050))
    names, sizes = read(f"who,size\n{rows}NAME  7,nAn\nN/A,2\n").columns
    assert [names.text(n) for n in (7, 10_050, 10_051)] == ["name 7", "NAME  7", ""]
    assert sizes.labels is None and np.isnan(sizes.values[-2])
