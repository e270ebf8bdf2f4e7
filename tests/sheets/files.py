import io
from pathlib import Path

import openpyxl
import pytest

from sheets.importing import read_file
from sheets.reading.hints import Hints
from sheets.reading.problems import Unreadable

SAMPLES = Path(__file__).parent / "samples"


def sample(name):
    return (SAMPLES / f"{name}.csv").read_bytes()


def opened(kind, content, **hints):
    return read_file(
        kind, content.encode() if isinstance(content, str) else content, Hints(**hints)
    )


def rows(kind, content, **hints):
    return opened(kind, content, **hints).records()


def refusal(kind, content, **hints):
    with pytest.raises(Unreadable) as caught:
        opened(kind, content, **hints)
    return caught.value.message


def imported(director, kind, content, *, replace=False, **hints):
    return opened(kind, content, **hints).carry_out(director, replace=replace)


def workbook(prepare=lambda book: None, **pages):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, cells in pages.items():
        page = book.create_sheet(name)
        for row in cells:
            page.append(row)
    prepare(book)
    book.save(file := io.BytesIO())
    return file.getvalue()
