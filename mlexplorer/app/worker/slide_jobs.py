"""Files that become slides. They are read in the worker, so that a bad one cannot end a class."""

import io
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from mlexplorer.core.lecture import MAX_SCENES, MAX_TITLE, Slide, Still
from mlexplorer.data.files import read_files
from mlexplorer.data.picture import Picture
from mlexplorer.problem import Problem

_PAGE_PIXELS = 2560, 1440
_FEW_COLORS = 4096  # a drawing, which PNG keeps sharp and small


def pdf_slides(path: Path) -> Iterator[float | list[Slide]]:
    """The fraction done, and then a slide for each page, titled by the page's first line."""
    import pypdfium2 as pdfium

    slides = []
    try:
        with path.open("rb") as file:
            pages = pdfium.PdfDocument(file)
            if len(pages) > MAX_SCENES:
                raise Problem(f"{path.name} has {len(pages):,} pages. The limit is {MAX_SCENES:,}.")
            for number, page in enumerate(pages, 1):
                scale = min(
                    most / side for most, side in zip(_PAGE_PIXELS, page.get_size(), strict=True)
                )
                picture = _jpeg(page.render(scale).to_pil().convert("RGB"))
                lines = page.get_textpage().get_text_bounded().strip().splitlines()
                title = lines[0].strip()[:MAX_TITLE] if lines else f"Page {number}"
                slides.append(Slide(title, Still(page=picture), stops=(1,)))
                page.close()
                yield number / len(pages)
    except OSError as error:
        raise Problem(f"{path.name} cannot be opened: {error.strerror}.") from error
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise Problem(
                f"{path.name} is protected by a password. Save a copy without one."
            ) from None
        raise Problem(f"{path.name} is damaged, cut off, or not a PDF.") from error
    yield slides


def slide_picture(path: Path) -> Iterator[bytes]:
    """Only its pixels are kept, and not where or when it was taken."""
    picture = read_files([path], [Picture.KIND])
    if not isinstance(picture, Picture):
        raise Problem(f"{path.name} is not an image.")
    image = Image.fromarray(picture.color)
    if image.getcolors(_FEW_COLORS) is None:
        yield _jpeg(image)
    else:
        image.save(file := io.BytesIO(), "PNG")
        yield file.getvalue()


def _jpeg(image: Image.Image) -> bytes:
    image.save(file := io.BytesIO(), "JPEG", quality=88, subsampling=0)
    return file.getvalue()
