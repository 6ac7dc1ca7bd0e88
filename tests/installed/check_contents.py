"""What every double-click package must hold."""

import pytest

from logit_desktop.version import VERSION
from resources.packages.product import ROOT


def test_the_version_is_the_sources(installed):
    assert VERSION in installed.logit("--version")


def test_every_page_and_picture_of_the_manual_is_there(system):
    def names(folder):
        return {path.relative_to(folder) for path in folder.rglob("*")}

    assert names(system.libraries / "logit_desktop" / "manual") == names(ROOT / "docs")


@pytest.mark.parametrize(
    ("component", "words"),
    [
        ("Python", "PYTHON SOFTWARE FOUNDATION LICENSE"),
        ("Qt", "GNU LESSER GENERAL PUBLIC LICENSE"),
        ("numpy", "OpenBLAS"),
        ("polars-runtime-compat", "Permission is hereby granted"),
        ("pyreadstat", "Apache License"),
    ],
)
def test_the_licences_are_there(system, component, words):
    folder = system.libraries / "licences"
    assert f"\n{component} " in (folder / "README.txt").read_text(encoding="utf-8")
    assert any(words.encode() in text.read_bytes() for text in (folder / component).iterdir())
