import io
import unicodedata

import docx
import pypdf
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QPainter, QPdfWriter

from mlexplorer.data.files import read_content, read_file, read_files
from mlexplorer.data.texts import texts_in
from mlexplorer.data.words import sentences, word_spans, words
from mlexplorer.problem import Problem
from mlexplorer.widgets.theme import Font, Theme

W = nsdecls("w")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I saw a CAT, 2 cats.", ["i", "saw", "a", "cat", "2", "cats"]),
        ("It’s 'quoted' well-known_x dogs'", ["it's", "quoted", "well", "known", "x", "dogs"]),
        (unicodedata.normalize("NFD", "Naïve café"), ["naïve", "café"]),
        ("ﬁne İSTANBUL Straße Ｗide", ["fine", "istanbul", "strasse", "wide"]),
        ("मुझे किताबें पसंद हैं।", ["मुझे", "किताबें", "पसंद", "हैं"]),
        ("我爱猫abcです", ["我", "爱", "猫", "abc", "で", "す"]),
    ],
)
def test_words(text, expected):
    assert words(text) == expected


@given(st.text("aB ’'é\u0301猫1.-\n"))
def test_spans_mark_the_same_words(text):
    assert [words(text[start:end])[0] for start, end in word_spans(text)] == words(text)


@pytest.mark.parametrize(
    "text", ["It’s a dog's life, Straße 12; ", "猫\u0301と犬ab", "x" * 70_001 + "."]
)
def test_a_long_text_has_the_words_of_its_parts(text):
    times = 300_000 // len(text)
    assert words(text * times) == words(text) * times


def test_titles_and_initials_end_no_sentence():
    text = "Mr. J. Smith paid 3.50, e.g. in cash. “So did I.” Why?\nA line\ngoes on\n\nNew"
    assert [len(sentence) for sentence in sentences(text)] == [10, 3, 1, 4, 1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, line_end):
    documents = ("It’s the café’s “best” idea,\nthey said.", "Another café opened in town.")
    content = "\n \n\n".join(documents).replace("\n", line_end).encode(encoding)
    texts = read_content(content, "t.txt", "text")
    assert (texts.titles, texts.documents) == (("1", "2"), documents)


def test_without_blank_lines_each_line_is_a_document_and_chinese_gets_a_notice():
    texts = read_content("one\n猫が好きです\n\n".encode(), "t.txt", "text")
    assert texts.documents == ("one", "猫が好きです") and "per character" in texts.notices[0]


def test_a_letter_far_into_a_plain_file_is_decoded():
    assert (
        read_content(b"plain words\n" * 30_000 + "café".encode(), "t.txt", "text").documents[-1]
        == "café"
    )


def write_pdf(path, pages):
    writer = QPdfWriter(str(path))
    writer.setResolution(72)
    with QPainter(writer) as painter:
        painter.setFont(Theme().font(Font.BODY))
        for number, text in enumerate(pages):
            if number:
                writer.newPage()
            painter.drawText(20, 40, text)
    return path


def test_a_folder_of_every_format(tmp_path, qapp):
    (tmp_path / "10.txt").write_text("ten\n\nstill ten")
    (tmp_path / "2.md").write_text("# two")
    (tmp_path / ".hidden.txt").write_text("no")
    (tmp_path / "photo.png").write_bytes(b"")
    write_pdf(tmp_path / "2.pdf", ["first page", "second page"])
    word = docx.Document()
    word.add_paragraph("a paragraph")
    word.add_table(1, 1).cell(0, 0).text = "a cell"
    word.save(tmp_path / "Word.docx")
    texts = read_files([tmp_path])
    assert dict(zip(texts.titles, map(words, texts.documents), strict=True)) == {
        "2": ["two"],
        "2 (2)": ["first", "page", "second", "page"],
        "10": ["ten", "still", "ten"],
        "Word": ["a", "paragraph", "a", "cell"],
    }
    assert texts.titles[:3] == ("2", "2 (2)", "10") and "Left out 1 of 5" in texts.notices[0]


def test_a_divided_word_is_joined():
    texts = read_content(b"a remark-\nable Anglo-\nSaxon bend\n\nmore", "t.txt", "text")
    assert words(texts.documents[0]) == ["a", "remarkable", "anglo", "saxon", "bend"]


def test_a_word_file_gives_its_paragraphs_with_notes_and_without_hidden_or_moved_text():
    word = docx.Document()
    first, _, second, _ = map(word.add_paragraph, ["one", "", "two", "three"])
    first.add_run(" secret").font.hidden = True
    second._p.append(parse_xml(f"<w:moveFrom {W}><w:r><w:t>three</w:t></w:r></w:moveFrom>"))
    second._p.append(parse_xml(f'<w:r {W}><w:footnoteReference w:id="1"/></w:r>'))
    note = '<w:footnote w:id="1"><w:p><w:r><w:t>noted</w:t></w:r></w:p></w:footnote>'
    notes = f"<w:footnotes {W}>{note}</w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes)
    word.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    word.save(file := io.BytesIO())
    texts = read_content(file.getvalue(), "t.docx", "text")
    assert texts.documents == ("one", "two noted", "three")


def test_a_tables_text_column_keeps_row_numbers():
    table = read_content(b"id,review\n1,Good soup\n2,\n3,Cold tea\n", "t.csv", "table")
    texts = texts_in(table, "review")
    assert (texts.titles, texts.documents) == (("1", "3"), ("Good soup", "Cold tea"))
    assert "Dropped 1 of 3" in texts.notices[0]


def test_refusals_name_the_cause(tmp_path, qapp):
    whole = write_pdf(tmp_path / "whole.pdf", ["words"]).read_bytes()
    locked = pypdf.PdfWriter(clone_from=io.BytesIO(whole))
    locked.encrypt("secret", algorithm="RC4-128")
    locked.write(file := io.BytesIO())
    refused = {
        "scan.pdf": (write_pdf(tmp_path / "scan.pdf", [""]).read_bytes(), "scan without text"),
        "locked.pdf": (file.getvalue(), "password"),
        "cut.pdf": (whole[:300], "cut off"),
        "cut.docx": (b"PK\x03\x04", "cut off"),
        "locked.docx": (b"\xd0\xcf\x11\xe0" + bytes(600), "password"),
        "binary.txt": (bytes(range(256)) * 8, "binary"),
        "empty.txt": (b"", "empty"),
        "blank.txt": (b" \n", "no text"),
        "long.txt": (b"word " * 4_000_000 + b"s", "20 MB"),
    }
    for name, (content, cause) in refused.items():
        (tmp_path / name).write_bytes(content)
        with pytest.raises(Problem, match=cause):
            read_file(tmp_path / name)
    with pytest.raises(Problem, match="cannot be opened"):
        read_file(tmp_path / "absent.txt")


@pytest.mark.parametrize(
    ("text", "wanted", "kind"),
    [
        ("1\tfish\n2\tfrog\n", ["table", "text"], "text"),
        ("1\tfish\n2\tfrog\n", ["table"], "table"),
        ("1\t2\n3\t4\n", ["text", "table"], "text"),
        ("1\t2\n3\t4\n", ["table", "text"], "table"),
    ],
)
def test_a_txt_file_is_text_unless_it_is_a_wanted_matrix(tmp_path, text, wanted, kind):
    (path := tmp_path / "a.txt").write_text(text)
    assert kind == read_file(path, wanted).KIND
