"""Plain text, Word and PDF files become documents."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from mlexplorer.data.layout import FOUND, Layout
from mlexplorer.data.reading.decoding import decoded, guessed_encoding, unpacked_size
from mlexplorer.data.texts import MAX_BYTES, Texts, require_within_limit
from mlexplorer.problem import Problem

_WORD_MARKUP = 10  # bytes of XML that a byte of a Word file's text may come with
_NOTES = "footnote", "endnote"
# Runs, so that links and tracked insertions are read too; not those moved away, deleted or hidden
_SHOWN_RUNS = (
    "(./w:r | ./*/w:r | ./*/*/w:r)[not(ancestor::w:moveFrom | ancestor::w:del"
    " | w:rPr/w:vanish[not(@w:val='0' or @w:val='false')])]"
)


def read_texts(
    files: Iterator[tuple[str, bytes]], name: str, encoding: str | None, notices: Sequence[str] = ()
) -> Texts:
    """A document for each (file name, content), named without its ending."""
    documents: dict[str, str] = {}
    notices, size, layout = list(notices), 0, FOUND
    for file_name, content in files:
        text, found = _text_of(content, file_name, encoding, notices) if content else ("", FOUND)
        layout = found if found.word else layout
        size += len(text.encode(errors="replace"))
        require_within_limit(size, name)
        title = PurePath(file_name).stem
        for copy in range(2, len(documents) + 3):
            if title not in documents:
                break
            title = f"{PurePath(file_name).stem} ({copy})"
        documents[title] = text
    if empty := [title for title, text in documents.items() if not text.strip()]:
        if len(empty) == len(documents):
            raise Problem(f"{name} holds no text.")
        notices.append(f"Documents without any text count too: {', '.join(empty[:5])}.")
    notices += layout.encoding_notices
    return replace(
        Texts.of(name, list(documents), list(documents.values()), notices), layout=layout
    )


def read_text(content: bytes, name: str, encoding: str | None) -> Texts:
    notices: list[str] = []
    text, layout = _text_of(content, name, encoding, notices)
    require_within_limit(len(text), name)
    if not text.strip():
        raise Problem(f"{name} holds no text.")
    return replace(Texts.from_text(text, name, [*notices, *layout.encoding_notices]), layout=layout)


def _text_of(
    content: bytes, name: str, encoding: str | None, notices: list[str]
) -> tuple[str, Layout]:
    ending = PurePath(name).suffix.lower()
    if ending not in (".pdf", ".docx"):
        what = "text. Use a .txt, .md, .docx or .pdf file"
        return decoded(content, name, encoding or guessed_encoding(content, name, what))
    try:
        if ending == ".pdf":
            return _pdf_text(content, name, notices), FOUND
        return _word_text(content, name), FOUND
    except (Problem, MemoryError):
        raise
    except Exception as error:  # these libraries raise whatever a damaged file trips over
        raise Problem(f"{name} is damaged or cut off. Save it again.") from error


def _pdf_text(content: bytes, name: str, notices: list[str]) -> str:
    import pypdfium2 as pdfium

    try:
        document = pdfium.PdfDocument(content)
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise Problem(f"{name} is protected by a password. Save a copy without one.") from None
        raise
    pages, size = [], 0
    for page in document:
        pages.append(page.get_textpage().get_text_range().strip())
        page.close()
        size += len(pages[-1])
        require_within_limit(size, name)
    if not any(pages):
        raise Problem(f"{name} is a scan without text. Run text recognition (OCR) on it first.")
    if blank := pages.count(""):
        notices.append(f"{blank:,} of the {len(pages):,} pages of {name} hold no text.")
    ligatures = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
    # U+FFFE stands where a hyphen divided a word at a line's end.
    return "\n\n".join(pages).translate(str.maketrans(ligatures | {"\ufffe": ""}))


def _word_text(content: bytes, name: str) -> str:
    import docx
    from docx.oxml.ns import qn
    from docx.oxml.parser import parse_xml

    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise Problem(f"{name} is protected by a password, or an old .doc. Save it as plain .docx.")
    markup = unpacked_size(content, ".xml")
    require_within_limit(markup // _WORD_MARKUP, name)
    if unpacked_size(content) > 25 * MAX_BYTES:
        raise Problem(f"{name} unpacks to over {25 * MAX_BYTES // 10**6} MB. Save it as text.")
    document = docx.Document(io.BytesIO(content))
    notes = {
        (kind, note.get(qn("w:id"))): " ".join(_paragraphs(note, {}))
        for kind in _NOTES
        for link in document.part.rels.values()
        if link.reltype.endswith(f"/{kind}s")
        for note in parse_xml(link.target_part.blob)
    }
    paragraphs = [*_paragraphs(document.element.body, notes), *notes.values()]
    return "\n\n".join(re.sub(r"\n\s*\n", "\n", text) for text in paragraphs if text.strip())


def _paragraphs(element: Any, notes: dict[tuple[str, str], str]) -> Iterator[str]:
    """Each with its notes, which are taken out of `notes`. A text box is stored twice."""
    from docx.oxml.ns import qn

    for paragraph in element.iter(qn("w:p")):
        if not paragraph.xpath("ancestor::*[local-name()='Fallback']"):
            runs = paragraph.xpath(_SHOWN_RUNS)
            marks = [
                (k, m.get(qn("w:id")))
                for k in _NOTES
                for m in paragraph.iter(qn(f"w:{k}Reference"))
            ]
            yield " ".join(["".join(run.text for run in runs), *(notes.pop(m, "") for m in marks)])
