import re

import pytest

from cosmo_core import Settings
from cosmo_widgets.app.cli import _parser

from .conftest import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_pages_examples_run_and_its_links_lead_somewhere(page, tmp_path, monkeypatch):
    text = page.read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    exec("\n".join(re.findall(r"(?s)```python\n(.*?)```", text)), {})
    for command in re.findall(r"(?m)^cosmo (.*)", text):
        assert _parser().parse_args(command.split()).act
    for name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in target.read_text("utf-8").lower()


def test_the_manual_gives_every_open_constant_with_its_default():
    text = (ROOT / "docs" / "model.md").read_text("utf-8").replace(",", "")
    for name in filter(lambda name: "." in name, Settings.names()):
        (shown,) = re.findall(rf"\| `{name}` \| (.*?) \|", text)
        value = Settings().get(name)
        assert isinstance(value, tuple) or shown.strip('`"') == str(value).removesuffix(".0")
