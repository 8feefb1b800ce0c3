"""Every screen from Python, through the same messages that a browser sends."""

import json
import queue
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic_core import to_json

from cosmo_core import INVENTORIES, THEORIES, Settings, World, hz_to_bark, simulate, tract
from cosmo_core.model.master_fit import out_of_reach_bark
from cosmo_core.model.spaces import tract_size
from cosmo_core.studies import growth
from cosmo_widgets import Dashboard, State, links
from cosmo_widgets.screens.glossary import TERMS

SCREENS = [screen.name for screen in Dashboard._screen_types]
TWENTY = {f"<i>{n}</i>": (280 + 110 * (n % 5), 900 + 330 * (n // 5)) for n in range(20)}


@pytest.fixture
def board():
    widget = Dashboard(steps=2000, agents=3, study={"seeds": 1})
    widget.sent = []
    widget.send = lambda message, buffers=(): widget.sent.append(message)
    yield widget
    widget.close()


def act(widget, *changes, **more):
    """Send changes, and return the problem that they caused, once all work is done."""
    widget._receive(widget, {"wants": "view", "changes": changes, "id": "mine", **more}, [])
    widget.session.wait()
    return [message for message in widget.sent if "problem" in message][-1]["problem"]


def trace(widget, panel, name):
    own = next(t for t in widget.view().panels[panel]["figure"]["data"] if t["name"] == name)
    return np.c_[own["y"], own["x"]]


@pytest.mark.parametrize(
    "vowels", [{"<i>a": (700, 1200), "b": (650, 1500)}, TWENTY], ids=["2", "20"]
)
def test_any_inventory_works_through_every_screen(board, vowels):
    act(board, ["world.vowels", vowels], ["sound.first", 19])
    for screen in SCREENS:
        assert act(board, ["screen", screen], *[["start", None]] * (screen == "listen")) == ""
        view = board.view()
        assert view.panels
        assert not view.status.is_error
        assert "nan" not in view.sentence
        markup = [part.get("html") or part.get("figure") for part in view.panels.values()]
        assert "<i>" not in json.dumps(markup)


@pytest.mark.parametrize("name", INVENTORIES)
def test_a_preset_gets_a_tract_that_fits(name):
    world = World(vowels=INVENTORIES[name].vowels)
    missed = {label for label, miss in out_of_reach_bark(world).items() if miss > 0.3}
    assert missed == ({"ɔ"} if name == "english" else set())
    assert (0.6 <= tract_size(world) <= 0.8) if "women" in name else tract_size(world) >= 0.85


def test_a_vowel_out_of_reach_is_shown_with_its_miss(board):
    act(board, ["screen", "vowels"], ["world.tract_size", 1], ["f2_hz", 3200])
    assert "misses /i/ by" in board.view().sentence
    act(board, ["screen", "explorer"])
    np.testing.assert_allclose(
        trace(board, "production", "target"), hz_to_bark([[308, 3200]]), atol=1e-3
    )


def test_vowels_are_added_removed_and_restored(board):
    french = board.settings.world.vowels
    act(board, ["screen", "vowels"], ["add", None], ["label", "ə"], ["chosen", 0], ["remove", None])
    assert board.run.vowels == ("e", "ɛ", "a", "ɔ", "o", "u", "ə")
    assert "used twice" in act(board, ["label", "a"])
    act(board, *[["undo", None]] * 3)
    assert board.settings.world.vowels == french


def test_a_height_is_overridden_follows_its_label_and_is_named_on_the_screens(board):
    assert act(board, ["screen", "vowels"], ["chosen", 1], ["height", "high"], ["label", "é"]) == ""
    assert board.run.mid_vowels == ("ɛ", "ɔ", "o")
    assert "only low vowel" in act(board, ["chosen", 3], ["height", "mid"])
    for screen in ("vowels", "explorer", "study", "class"):
        act(board, ["study.name", "own-voice"], ["screen", screen])
        if screen == "class":
            assert act(board, ["pretend", "motor"]) == ""
        shown = to_json(board.view(), inf_nan_mode="null").decode()
        assert "0 at high /i é u/, and 100 at low /a/" in shown
    assert act(board, ["screen", "vowels"], ["chosen", 1], ["remove", None]) == ""
    assert board.settings.world.high_vowels == ("i", "u")
    assert act(board, ["preset", "spanish"]) == ""
    assert board.settings.world.high_vowels is None
    act(board, ["undo", None], ["undo", None])
    assert board.settings.world.high_vowels == ("i", "é", "u")
    assert act(board, ["chosen", 1], ["height", "mid"]) == ""  # As the formants have it.
    assert board.settings.world.high_vowels is board.settings.world.low_vowels is None


def test_one_sounds_sentence_gives_the_runs_answers_between_e_and_open_e(board):
    act(board, ["screen", "sound"], ["sound.formants_hz", (445, 1840)])
    named = board.run.vowels[board.run.answers(445, 1840, "auditory")[0]]
    assert named in "eɛ"
    assert re.match(f"This sound: (auditory )?/{named}/", board.view().sentence)


def test_a_long_run_shows_its_steps_before_its_first_learner(board, monkeypatch):
    monkeypatch.setattr("cosmo_widgets.worker._SLOW_S", 0)
    act(board)
    shown = queue.Queue()
    board.send = lambda message: shown.put(message["view"]["status"])
    board.update(steps=10_000_000, agents=200)
    while "steps)" not in (status := shown.get(timeout=60))["text"]:
        pass
    assert status["text"].startswith("Learning: 0 of 200 (")
    assert 0 < status["progress"] < 1 / 200


def test_a_picked_sound_has_different_gestures_that_make_it(board):
    act(board, ["screen", "tract"], ["find", {"x": 11.5, "y": 4.5, "is_final": True}])
    gestures = []
    for way in range(3):
        act(board, ["way", way])
        gestures.append([board.state.get(f"tract.{name}") for name in tract.ARTICULATORS])
    sounds = hz_to_bark(tract.formants_hz(gestures)[:, :2])
    np.testing.assert_allclose(sounds, [[4.5, 11.5]] * 3, atol=0.13)
    assert np.ptp(gestures, axis=0).max() > 2
    act(board, ["tract.lip_height", -3])
    assert "closed" in board.view().sentence


def test_the_bars_are_the_runs_posteriors(board):
    f1, f2 = hz_to_bark([340, 2010])
    act(
        board,
        ["screen", "sound"],
        ["sound.learner", 2],
        ["probe", {"x": f2, "y": f1, "is_final": True}],
    )
    for theory in THEORIES:
        expected = 100 * board.run.posterior(340, 2010, theory)[2]
        np.testing.assert_allclose(trace(board, "posteriors", theory)[:, 1], expected, atol=0.06)


def test_the_films_last_frame_is_simulates_result(board):
    act(board, ["screen", "growth"])
    for learning in ("imitative", "communicative"):
        said = simulate(board.settings.replace(learning=learning)).production_prototypes_bark
        np.testing.assert_allclose(
            trace(board, learning, "learners"), said.reshape(-1, 2), atol=1e-3
        )
    for moment in range(len(growth.moments(board.settings))):
        board.update(growth={"moment": moment})
        assert "nan" not in board.view().sentence


def test_a_hidden_screen_costs_nothing(board, monkeypatch):
    monkeypatch.setattr(growth, "film", lambda *_: pytest.fail("The film was made."))
    act(
        board,
        ["screen", "study"],
        ["study.name", "wider-accents"],
        ["study.seeds", 20],
        ["screen", "tract"],
        ["seed", 5],
    )
    assert board._screens[4]._studies.latest is None
    assert board.session._runs.latest.settings.seed == 0


def test_every_term_is_explained():
    assert {term for screen in Dashboard._screen_types for term in screen.terms} == set(TERMS)


@given(
    st.floats(0, 1),
    st.integers(0, 2**32 - 1),
    st.sampled_from(SCREENS),
    st.text(min_size=1, max_size=40),
)
def test_a_link_holds_the_state(variance, seed, screen, label):
    vowels = {label: (300.5, 2000), f"{label[:30]}another": (700, 1200)}
    state = State(screen=screen).changed(
        master_variance=variance, seed=seed, world={"vowels": vowels}
    )
    assert links.from_link("http://127.0.0.1/" + links.to_link(state)) == state


def test_a_link_of_format_1_opens_whole():
    stored = json.loads((Path(__file__).with_name("stored") / "link-1.json").read_bytes())
    stored["state"]["settings"]["world"] |= {"high_vowels": None, "low_vowels": None}
    assert json.loads(links.from_link(stored["link"]).model_dump_json()) == stored["state"]


def test_a_link_of_format_1_keeps_its_change_and_a_grid_that_is_now_refused(board):
    link = (Path(__file__).with_name("stored") / "link-1-sensitivity.txt").read_text().strip()
    assert act(board, link=link) == ""
    assert (board.state.study.change, board.settings.world.sensory_points) == ("centroid", (10, 10))
    assert "too coarse" in board.view().status.text


def test_a_link_keeps_the_tract_that_it_was_made_with():
    assert links.from_link(links.to_link(State(), 0.85)).settings.world.tract_size == 0.85


def test_a_bad_link_gives_a_message_and_the_defaults(board):
    too_many = State().model_copy(
        update={"settings": Settings().model_copy(update={"agents": 999})}
    )
    for link, cause in (
        (board.link[:-9], "damaged"),
        ("#cosmo=é", "damaged"),
        (links.to_link(too_many), "agents"),
    ):
        board.seed = 4
        assert cause in act(board, link=link)
        assert board.state == State()


def test_copied_python_gives_the_same_numbers(board):
    act(
        board,
        ["world.vowels", {"i'\"": (300, 2100), "e": (450, 1800), "a": (700, 1250)}],
        ["rules.background", 0.02],
    )
    for screen in SCREENS[:5]:
        act(board, ["screen", screen])
        share, scope = board._described(board.view())["controls"][-1], {}
        exec(share["parts"][1]["value"], scope)
        assert scope["settings"] == board.settings
        if screen == "explorer":
            assert scope["prototypes"].equals(board.run.prototypes())
