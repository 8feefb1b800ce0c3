"""Which vowels count as high and low, and which one is to blame for a tract that misses."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cosmo_core import FRENCH, INVENTORIES, Settings, SettingsError, World, read_vowels, simulate
from cosmo_core.files import summary
from cosmo_core.model.heights import heights
from cosmo_core.model.reach import outlier

A_NOT_LOW = {
    "i": (300, 2020),
    "e": (380, 1860),
    "a": (550, 1450),
    "o": (410, 1050),
    "u": (340, 1090),
}
# Women's means, from Hillenbrand et al. (1995), table V.
HILLENBRAND_WOMEN = {
    "i": (437, 2761), "ɪ": (483, 2365), "e": (536, 2530), "ɛ": (731, 2058), "æ": (669, 2349),
    "ɑ": (936, 1551), "ɔ": (781, 1136), "o": (555, 1035), "ʊ": (519, 1225), "u": (459, 1105),
    "ʌ": (753, 1426), "ɝ": (523, 1588),
}  # fmt: skip


def ends(world):
    found = heights(world)
    return tuple(" ".join(world.labels[v] for v in group) for group in (found.high, found.low))


@pytest.mark.parametrize(
    ("vowels", "high", "low"),
    [
        (FRENCH, "i u", "a"),
        (INVENTORIES["french-10"].vowels, "i u y", "a"),
        (INVENTORIES["french-women"].vowels, "i u", "a"),
        (INVENTORIES["spanish"].vowels, "i u", "a"),
        (INVENTORIES["portuguese"].vowels, "i u", "a"),
        (INVENTORIES["english"].vowels, "i u", "æ ɑ"),
        (A_NOT_LOW, "i u", "a"),
        (HILLENBRAND_WOMEN, "i ɪ u", "ɑ"),
    ],
)
def test_heights_follow_the_inventory(vowels, high, low):
    assert ends(World(vowels=vowels)) == (high, low)


def test_peterson_and_barneys_women_have_a_high_u(outside_data):
    table = read_vowels(
        outside_data / "vowels" / "pb1952_praat.tsv", speaker="Type", speakers=["w"]
    )
    assert ends(World(vowels=table))[0] == "iy uw"


@given(st.floats(0.85, 1.5), st.sampled_from([None, 0.2, 1]))
def test_heights_ignore_the_speakers_size_and_the_tract(scale, size):
    vowels = {label: (scale * f1, scale * f2) for label, f1, f2 in FRENCH}
    assert ends(World(vowels=vowels, tract_size=size)) == ("i u", "a")


def test_vowels_of_one_height_have_no_relative_f1():
    run = simulate(
        Settings(steps=10, agents=1, world={"vowels": {"i": (300, 2100), "u": (315, 800)}})
    )
    with pytest.raises(ValueError, match="no high or low vowel"):
        run.relative_f1()


def test_the_users_heights_decide_relative_f1_and_every_table_names_them(run):
    own = simulate(run.settings.replace(world={"high_vowels": "i", "low_vowels": ["ɛ", "a"]}))
    f1 = run.production_prototypes_bark[..., 0]
    assert own.mid_vowels == ("e", "ɔ", "o", "u")
    expected = 100 * (f1[:, 6] - f1[:, 0]) / (f1[:, 2:4].mean(axis=1) - f1[:, 0])
    np.testing.assert_allclose(own.relative_f1()[:, 3], expected)
    assert all(
        "0 at high /i/, and 100 at low /ɛ a/" in text for text in (repr(own), own._repr_html_())
    )
    assert json.loads(summary.as_json(own))["low_vowels"] == ["ɛ", "a"]
    assert set(own.prototypes().query("height == 'low'").vowel) == {"ɛ", "a"}


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"high_vowels": ["y"]}, "'y' is none of i, e"),
        ({"low_vowels": []}, "one or more"),
        ({"high_vowels": "i, a", "low_vowels": "a"}, "both a high and a low"),
        ({"high_vowels": "[a]"}, "leave no low vowel"),
        ({"high_vowels": "a", "low_vowels": "i"}, "/a/ counts as high and /i/ as low"),
    ],
)
def test_bad_heights_are_explained(values, cause):
    with pytest.raises(SettingsError, match=cause):
        simulate(Settings(world=values))


def test_one_far_vowel_is_named_as_the_cause_of_the_others_misses():
    vowels = {label: (f1, f2) for label, f1, f2 in FRENCH} | {"x": (1100, 3600)}
    found = outlier(World(vowels=vowels))
    assert (found.label, found.size_without) == ("x", 1)
    assert {"o", "u"} <= set(found.victims)
    assert "/x/ lies far" in repr(simulate(Settings(steps=10, agents=1, world={"vowels": vowels})))


@pytest.mark.parametrize("name", INVENTORIES)
def test_no_preset_has_an_outlier(name):
    assert outlier(World(vowels=INVENTORIES[name].vowels)) is None
