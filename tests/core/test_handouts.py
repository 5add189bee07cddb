import base64
import io
import re
import zipfile
from dataclasses import replace

import lxml.html
import numpy as np
import pptx
import pypdf
import pypdfium2
import pytest
from PIL import Image

from mlexplorer.cli import main
from mlexplorer.core.lecture import Slide, Still, Unrestored
from mlexplorer.core.look import Staging, Stroke
from mlexplorer.core.scene import Scene
from mlexplorer.core.slide_markdown import with_still
from mlexplorer.storage.lecture_file import read_lecture, write_lecture
from mlexplorer.topics import registry

MARKUP = '<script>alert("x")</script> & $name'
SECRETS = "Quokka", "Wombat", "Numbat"
INK = 0xB3, 0x20, 0x6E
MARKDOWN = f"""A **chain** forgets its past. {MARKUP}

- The next state: $p_{{t+1}} = p_t P$
- ![A "red" <square>](red.png)

$$\\pi_j = \\sum_i \\pi_i P_{{ij}}$$"""


def png(size, color):
    Image.new("RGB", size, color).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def slides():
    text = Still(MARKDOWN, {"red.png": png((300, 60), "red")})
    page = Still(page=png((800, 600), "#eeeeee"))
    stroke = Stroke("", ("", ""), ((0.1, 0.5), (0.9, 0.5)))
    scene = Slide.of(MARKUP, registry.topic_of("markov"), Scene("markov"), 2)
    return [
        with_still(Slide("Definition", text, note="Quokka\x01 first"), text),
        with_still(Slide("An inked page", page, ink=(stroke,)), page),
        replace(
            scene,
            stops=(1, 2),
            predict=True,
            text="It settles at $\\pi$.",
            question="Where does it settle?",
            answer="Wombat",
            note="Numbat",
            staging=Staging((), ("diagram",), True, True, ("days",)),
        ),
    ]


@pytest.fixture
def export(tmp_path, qapp):
    def exported(ending, *options, lecture=None):
        list(write_lecture(path := tmp_path / "week.mlecture", lecture or slides()))
        out = tmp_path / f"out{ending}"
        assert main(["export", str(path), str(out), *options]) == 0
        return out

    return exported


def everything_in(path):
    """Its bytes, with all that is zipped, compressed or encoded in them laid open."""
    parts = [content := path.read_bytes()]
    if path.suffix in (".pptx", ".mlecture"):
        with zipfile.ZipFile(path) as archive:
            parts += map(archive.read, archive.namelist())
    elif path.suffix == ".pdf":
        reader = pypdf.PdfReader(path)
        objects = map(reader.get_object, reader.xref[0])
        parts += [each.get_data() for each in objects if hasattr(each, "get_data")]
        parts += [page.extract_text().encode() for page in reader.pages]
    else:
        parts += map(base64.b64decode, re.findall(rb'base64,([^"]+)', content))
    return b"".join(parts).replace(b"\0", b"")


@pytest.mark.parametrize("ending", [".pdf", ".html", ".pptx", ".mlecture"])
def test_notes_and_answers_are_only_exported_on_request(export, ending):
    default, full = everything_in(export(ending)), everything_in(export(ending, "--notes"))
    assert [word for word in SECRETS if word.encode() in default] == []
    assert [word for word in SECRETS if word.encode() in full] == list(SECRETS)


def test_the_students_lecture_is_live_and_never_replaces_the_lecturers(export, tmp_path):
    unknown = {"topic": "later", "note": "Quokka", "stops": [0]}
    lecture = [*slides(), Slide("Later", Unrestored("Too new.", unknown, {}), "Quokka")]
    copy = read_lecture(out := export(".mlecture", lecture=lecture), registry.topic_of)
    assert [slide.title for slide in copy] == [slide.title for slide in lecture]
    assert (copy[2].scene.topic, copy[2].question) == ("markov", "Where does it settle?")
    assert isinstance(copy[3].scene, Still) and b"Quokka" not in everything_in(out)
    own = tmp_path / "week.mlecture"
    assert main(["export", str(own), str(own)]) == 2 and b"Wombat" in everything_in(own)


def test_no_answer_is_painted_into_a_default_picture(export):
    def pictures(lecture):
        deck = pptx.Presentation(export(".pptx", lecture=lecture))
        return [s.image.sha1 for slide in deck.slides for s in slide.shapes if not s.is_placeholder]

    assert pictures(slides()) == pictures([replace(s, note="", answer="") for s in slides()])


def test_a_pdf_has_whole_slides_the_question_every_stop_and_ink(export):
    path = export(".pdf")
    text, _, question, *stops = (
        " ".join(page.extract_text().split()) for page in pypdf.PdfReader(path).pages
    )
    assert "forgets its past" in text and "The next state" in text
    assert "Where does it settle?" in question and "It settles" not in question
    assert len(set(stops)) == 2 and all("Algorithm" in s for s in stops)
    assert [("Where does" in s, "It settles" in s) for s in stops] == [(True, False), (False, True)]
    document = pypdfium2.PdfDocument(path)
    pixels = np.array(document[1].render(2).to_pil().convert("RGB"))
    document.close()
    assert (pixels[len(pixels) // 2] == INK).all(axis=1).mean() > 0.5


def test_powerpoint_has_a_titled_slide_for_each_stop(export):
    deck = pptx.Presentation(export(".pptx"))
    assert deck.slide_width * 9 == deck.slide_height * 16
    titles = [slide.shapes.title.text for slide in deck.slides]
    assert titles == ["Definition"] * 4 + ["An inked page"] + [MARKUP] * 3
    described = [slide.element.xpath(".//p:pic//p:cNvPr/@descr")[0] for slide in deck.slides]
    assert "next state" not in described[0] and "next state" in described[1]
    assert described[5].startswith("Where does it settle?")
    assert not any(slide.has_notes_slide for slide in deck.slides)
    with_notes = pptx.Presentation(export(".pptx", "--notes"))
    assert with_notes.slides[-1].notes_slide.notes_text_frame.text == "Numbat"


def test_a_web_page_needs_nothing_else_and_keeps_text_as_text(export):
    page = lxml.html.parse(export(".html")).getroot()
    text, _, question, first, second = page.xpath("//section")
    assert len(page.xpath("//script")) == 1 and not page.xpath("//square")
    assert MARKUP in text.text_content() and question[0].text == MARKUP
    assert 'A "red" <square>' in text.xpath(".//@aria-label")
    assert question.find_class("reveal") and not question.find_class("caption")
    assert not question.find_class("sums") and first.find_class("sums")
    assert first.find_class("caption")[0].text != second.find_class("caption")[0].text
    stored, used = page.xpath("//image/@id"), page.xpath("//use/@href")
    assert {f"#{name}" for name in stored} == set(used) and len(stored) < len(used)
    assert all(link.startswith(("#", "data:")) for link in page.xpath("//@href | //@src"))


def test_a_figure_for_a_slide_has_a_plain_ground_and_may_lose_its_caption(tmp_path, qapp):
    def figure(ending, *options):
        out = tmp_path / f"figure{ending}"
        assert main(["export", "markov", str(out), "--size", "960x1080", *options]) == 0
        return out

    usual, plain = (np.array(Image.open(figure(".png", *o))) for o in ((), ("--slide",)))
    assert plain.shape[:2] == (1080, 960)
    assert (plain[:, :30] == 255).all() and not (usual[:, :30] == 255).all()
    captioned, bare = (
        pypdf.PdfReader(figure(".pdf", "--slide", "--set=enlarged=diagram", *o))
        .pages[0]
        .extract_text()
        for o in ((), ("--no-caption",))
    )
    assert captioned.startswith(bare.strip()) and len(captioned) > len(bare) + 20


@pytest.mark.parametrize("options", [["--notes"], ["--window", "--slide"]])
def test_an_option_that_does_not_apply_is_refused(tmp_path, qapp, options):
    assert main(["export", "markov", str(tmp_path / "x.png"), *options]) == 2


def test_all_formats_show_the_same_plots(export):
    lecture = [Slide.of("Ridge", registry.topic_of("ridge-lasso"), Scene("ridge-lasso"), 0)]
    page = lxml.html.parse(export(".html", lecture=lecture)).getroot()
    titles = [plot.get("aria-label") for plot in page.find_class("plot")]
    printed = pypdf.PdfReader(export(".pdf", lecture=lecture)).pages[0].extract_text()
    slide = pptx.Presentation(export(".pptx", lecture=lecture)).slides[0]
    (described,) = slide.element.xpath(".//p:pic//p:cNvPr/@descr")
    assert titles == ["The fit", "The weights", "Regularization path"]
    assert titles == re.findall(r"Plot: (.*)\.", described)
    assert all(title in " ".join(printed.split()) for title in titles)


def test_the_question_stays_where_nothing_replaces_it(export):
    lecture = [replace(slides()[2], text="")]
    for options, stays in (((), True), (("--notes",), False)):
        last = pypdf.PdfReader(export(".pdf", *options, lecture=lecture)).pages[-1]
        assert ("Where does it settle?" in " ".join(last.extract_text().split())) == stays


def test_a_pdfs_footer_says_that_it_counts_slides(export):
    last = pypdf.PdfReader(export(".pdf")).pages[-1]
    assert "week, slide 3 of 3" in " ".join(last.extract_text().split())


def test_a_powerpoint_title_shrinks_only_as_far_as_its_length_needs(export):
    lecture = [replace(slides()[1], title="n" * length) for length in (10, 48, 60, 200)]
    deck = pptx.Presentation(export(".pptx", lecture=lecture))
    runs = [slide.shapes.title.text_frame.paragraphs[0].runs[0] for slide in deck.slides]
    assert [run.font.size.pt for run in runs] == [30, 30, 24, 18]


def test_controls_alone_leave_a_web_pages_plots_the_whole_width(export):
    lecture = [slides()[2], replace(slides()[2], staging=Staging(controls=("days",)))]
    stages = lxml.html.parse(export(".html", lecture=lecture)).getroot().find_class("stage")
    (setting,) = stages[0].xpath("aside/p[1]/text()")
    assert setting in stages[-1].text_content() and not stages[-1].xpath("aside")
