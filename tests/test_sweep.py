import json
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pandas as pd
import pytest

from cosmo_core import Settings, SettingsError, __version__, read_journal, simulate, sweep
from cosmo_core.studies import sweeps
from cosmo_widgets.app.cli import main
from cosmo_widgets.figures import sweep_figure

from .conftest import ROOT, SMALL

BASE = Settings(world=SMALL, steps=400, agents=3)
GRID = {"master_variance": [0.01, 0.1], "rules.background": [0, 0.01]}


@pytest.fixture(autouse=True)
def fresh():
    sweeps._finished.clear()


@pytest.fixture(scope="module")
def table():
    return sweep(GRID, 2, base=BASE)


def test_rows_are_what_simulate_gives(table):
    assert len(table) == 2 * 2 * 2 * 3
    rows = table.query("master_variance == 0.1 and `rules.background` == 0 and seed == 1")
    run = simulate(BASE.replace(master_variance=0.1, seed=1, rules={"background": 0}))
    assert rows.distance_bark.tolist() == run.distances_bark.distance.tolist()
    assert rows.motor_slope.dropna().tolist() == run.coupling("motor").slope.tolist()


def test_the_plot_shows_means_and_spread_over_seeds(table):
    line = sweep_figure(table, "scatter_bark").data[1]
    rows = table.query("master_variance == 0.1 and `rules.background` == 0.01")
    by_seed = rows.groupby("seed").scatter_bark.mean()
    expected = by_seed.mean(), by_seed.std()
    assert (line.y[1], line.error_y.array[1]) == pytest.approx(expected, abs=1e-5)


def test_processes_give_identical_rows(table):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pd.testing.assert_frame_equal(
            sweep(GRID, 2, base=BASE, executor=pool), table, check_exact=True
        )


def test_a_dask_cluster_gives_identical_rows(table):
    distributed = pytest.importorskip("distributed")
    local = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with distributed.LocalCluster(**local) as cluster, cluster.get_client() as client:
        found = sweep(GRID, 2, base=BASE, executor=client.get_executor())
    pd.testing.assert_frame_equal(found, table, check_exact=True)


@pytest.mark.parametrize("is_on_disk", [True, False])
def test_an_interrupted_sweep_resumes(table, tmp_path, monkeypatch, is_on_disk):
    journal, results, asked = tmp_path / "journal" if is_on_disk else None, sweeps._results, []

    def interrupted(plan, executor, stop):
        asked.append(len(plan))
        yield from results(plan[:5], executor, stop)
        if len(plan) > 5:
            raise KeyboardInterrupt

    monkeypatch.setattr(sweeps, "_results", interrupted)
    with pytest.raises(KeyboardInterrupt):
        sweep(GRID, 2, base=BASE, journal=journal)
    if journal:
        journal.write_bytes(journal.read_bytes()[:-30])  # The power failed in the last line.
    pd.testing.assert_frame_equal(sweep(GRID, 2, base=BASE, journal=journal), table)
    assert asked == [8, 4 if journal else 3]


def test_a_journal_serves_only_equal_settings_and_is_no_other_file(tmp_path):
    one, other = (
        sweep({}, 1, base=BASE.replace(steps=steps), journal=tmp_path / "j") for steps in (9, 90)
    )
    assert not one.equals(other)
    assert json.loads((tmp_path / "j").read_text().splitlines()[0])["version"] == 2
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(ValueError, match="not a sweep's journal"):
        sweep({}, 1, journal=tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "mine"


def test_a_journal_of_format_1_opens_whole_and_is_never_mixed_in(tmp_path, caplog):
    stored, journal = (ROOT / "tests" / "stored" / "sweep-1.journal").read_bytes(), tmp_path / "j"
    journal.write_bytes(stored)
    lines = [json.loads(line) for line in stored.splitlines()[1:]]
    old = read_journal(journal)
    distances = [value for line in lines for value in line["measures"]["distance_bark"].values()]
    assert (old.distance_bark.tolist(), set(old.software_version)) == (distances, {"0.1.0"})

    base = Settings(**lines[0]["settings"])
    table = sweep({"steps": [100, 400]}, 1, base=base, journal=journal)
    pd.testing.assert_frame_equal(table, sweep({"steps": [100, 400]}, 1, base=base))
    assert not set(table.distance_bark) & set(distances)
    assert "2 runs of another version" in caplog.text
    both = read_journal(journal)
    assert both.software_version.tolist() == ["0.1.0"] * 6 + [__version__] * 6
    pd.testing.assert_frame_equal(both[:6], old)


def test_workers_of_another_version_are_refused():
    with pytest.raises(ValueError, match="another version"):
        sweeps._measure(BASE, None, model_version=1)


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        ({"stepz": [1]}, "did you mean steps"),
        ({"steps": [10, -1]}, "steps"),
        ({"steps": 10}, "list"),
        ({"world.sensory_points": [(59, 73), (10, 10)]}, "too coarse"),
        ({"steps": range(1, 10**9)}, "up to 20,000"),
    ],
)
def test_a_bad_grid_is_refused_before_any_run(grid, cause):
    with pytest.raises(SettingsError, match=cause):
        sweep(grid)


def test_the_command_writes_a_table_and_plots(tmp_path):
    flags = [
        "--vary",
        "learning=imitative,communicative",
        "--vary",
        "steps=10,1e2",
        "--agents",
        "3",
    ]
    assert main(["sweep", *flags, "--seeds", "2", "--out", str(tmp_path / "out.csv")]) == 0
    table = pd.read_csv(tmp_path / "out.csv")
    assert table.groupby(["learning", "steps", "seed"]).size().tolist() == [7] * 8
    assert "steps = 100" in (tmp_path / "out.html").read_text("utf-8")
