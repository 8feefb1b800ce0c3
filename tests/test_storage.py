import io
import json
import zipfile
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cosmo_core import Rules, Settings, World, __version__, learn, load, spaces
from cosmo_core.files import summary
from cosmo_core.files.writing import csv_text
from cosmo_core.model import master

from .conftest import TINY, by_hand

STORED = Path(__file__).with_name("stored")


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("runs") / "tiny.cosmo"
    by_hand(Settings(world=TINY, steps=50, agents=2)).save(path)
    return path


def test_a_loaded_run_is_the_saved_one_without_the_tract(run, tmp_path, monkeypatch):
    run.save(tmp_path / "é run")
    monkeypatch.setattr(master, "spaces", None)
    monkeypatch.setattr(spaces, "tract", None)
    loaded = load(tmp_path / "é run")
    assert summary.as_json(loaded) == summary.as_json(run)
    np.testing.assert_array_equal(*(one.posterior(450, 1800, "motor") for one in (loaded, run)))
    assert [path.name for path in tmp_path.iterdir()] == ["é run"]


def test_every_setting_is_written_even_at_its_default(saved):
    settings = json.loads(str(np.load(saved)["header"]))["settings"]
    assert set(settings["rules"]) == set(Rules.model_fields)
    assert set(settings["world"]) == set(World.model_fields)


def test_a_run_records_the_softwares_version(saved):
    assert json.loads(str(np.load(saved)["header"]))["software_version"] == __version__


def test_a_run_of_format_1_opens_whole_and_is_saved_again(tmp_path):
    then, stored = json.loads((STORED / "run-1.json").read_bytes()), np.load(STORED / "run-1.cosmo")
    load(STORED / "run-1.cosmo").save(tmp_path / "again")
    for now in (load(STORED / "run-1.cosmo"), load(tmp_path / "again")):
        assert (now.settings, now.software_version) == (Settings(**then["settings"]), "0.1.0")
        assert "learned under COSMO 0.1.0" in repr(now)
        for name in ("master_prototypes_bark", "production_prototypes_bark"):
            np.testing.assert_allclose(getattr(now, name), then[name])
        heard = then["perception_prototypes_bark"]["motor"]
        np.testing.assert_allclose(now.perception_prototypes_bark("motor"), heard)
        # Equation 2 had a background in that release, so its Gaussians are what must be the same.
        for agent, learner in enumerate(now.learners):
            np.testing.assert_array_equal(learner.visits, stored["visits"][agent])
            for system, part in product(("sensory", "motor"), ("mean", "covariance")):
                ours = getattr(getattr(learner, system), part)
                np.testing.assert_array_equal(ours, stored[f"{system}_{part}"][agent])


def test_a_learner_of_format_1_goes_on_learning():
    run = load(STORED / "run-1.cosmo")
    later = learn(run.master, run.settings, 0, start=run.learners[0])
    assert (later.heard.sum(), later.visits.sum()) == pytest.approx((100, 100))


@given(st.floats(0, 0.999))
def test_a_truncated_file_is_named(saved, share):
    content, cut = saved.read_bytes(), saved.with_name("cut")
    cut.write_bytes(content[: int(share * len(content))])
    with pytest.raises(ValueError, match="cut short"):
        load(cut)


@pytest.mark.parametrize(
    ("arrays", "cause"),
    [
        ({"x": [1]}, "not a saved COSMO run"),
        ({"header": np.array([{}], object)}, "pickle"),
        ({"header": '{"format": "cosmo-run", "version": 99}'}, "version 99"),
    ],
)
def test_foreign_files_are_explained(tmp_path, arrays, cause):
    np.savez(tmp_path / "other.npz", **arrays)
    with pytest.raises(ValueError, match=cause):
        load(tmp_path / "other.npz")


def test_a_workbook_is_no_run(tmp_path):
    with zipfile.ZipFile(tmp_path / "book.xlsx", "w") as book:
        book.writestr("xl/workbook.xml", "<workbook/>")
    with pytest.raises(ValueError, match="not a saved"):
        load(tmp_path / "book.xlsx")


def test_a_failed_save_leaves_the_old_file(run, tmp_path, monkeypatch):
    def fill_the_disk(path, content):
        with io.FileIO(path, "w") as file:
            file.write(content[:10])
        raise OSError("No space left on device")

    (tmp_path / "run").write_text("old")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match="space"):
        run.save(tmp_path / "run")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_labels_are_no_formulas_in_a_table():
    rows = [["=1+1", -1.5], ["@", np.nan], ["a,b", None]]
    assert csv_text(["v", "x"], rows) == 'v,x\n\'=1+1,-1.5\n@,\n"a,b",\n'
