import pandas as pd
import pytest

from cosmo_core import Settings, experiment, simulate
from cosmo_core.studies.english.report import TABLES
from cosmo_core.studies.reproduction import reproduce
from cosmo_widgets.documents.report import write_report


def test_the_report_opens_from_disk_with_every_table_and_figure(page, tmp_path):
    findings = experiment("own-voice", Settings(steps=2000, agents=4), 2)
    page.goto(write_report(tmp_path, reproduce((0, 1), steps=10_000), [findings]).as_uri())
    page.wait_for_selector("body[data-ready]")
    assert page.locator("table").count() == len(TABLES) + 1
    assert page.locator("[data-figure]").count() == page.locator(".js-plotly-plot").count() == 14
    words = page.locator("article").inner_text()
    assert all(part in words for part in ("0.8685", "0.4236", "99.1%", findings.verdict))
    row = pd.read_csv(tmp_path / "distance.csv").query(
        "measure == 'communicative' and vowel == 'a'"
    )
    ours = simulate(Settings(steps=10_000, seed=1)).distances_bark.distance[3]
    assert (row.published.item(), row.seed_1.item()) == pytest.approx((0.22, ours))
    assert len(pd.read_csv(tmp_path / "experiment-own-voice.csv")) == len(findings.rows)
