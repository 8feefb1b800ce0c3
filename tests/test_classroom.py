import json
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import linregress, t

from cosmo_core import INVENTORIES, Settings, World, hz_to_bark, read_class, simulate
from cosmo_core.classroom import analysis, responses
from cosmo_core.model.spaces import spaces


@pytest.fixture(scope="module")
def classes():
    return analysis.simulated_classes(responses.new_test(World()), simulate(Settings(agents=40)))


def handed_in(students, folder):
    for one in students:
        (folder / f"{one.alias}.json").write_text(one.model_dump_json(), "utf-8")
    return sorted(folder.glob("*.json"))


def test_simulated_listeners_give_their_theorys_slope_through_files(classes, tmp_path):
    found = {}
    for theory in ("auditory", "motor"):
        (tmp_path / theory).mkdir()
        group = read_class(handed_in(classes[theory], tmp_path / theory))
        assert {one.simulated_as for one in group.students} == {theory}
        found[theory] = group.slopes
    assert found["auditory"].slope.mean() == pytest.approx(0, abs=0.05)
    assert found["motor"].slope.mean() > 0.15
    assert (found["motor"].slope > found["motor"].margin).sum() >= 2


def test_intervals_equal_scipys(classes):
    students = classes["motor"][:9]
    (said, heard), found = analysis.relative_f1s(students), analysis.slopes(students)
    line = linregress(said[:, 1], heard[:, 1])
    assert (found.slope[1], found.margin[1]) == pytest.approx(
        (line.slope, t.ppf(0.975, 7) * line.stderr)
    )
    assert np.isnan(analysis.slopes(students[:2]).margin).all()


def test_a_teacher_chooses_the_high_and_low_vowels(classes, tmp_path):
    paths = handed_in(classes["motor"][:9], tmp_path)
    group = read_class(paths, high_vowels=["i"])
    assert group.mid_vowels == ("e", "ɛ", "ɔ", "o", "u")
    with pytest.raises(ValueError, match="'x' is none of"):
        read_class(paths, high_vowels=["x"])
    f1 = np.array([(one.produced_bark[:, 0], one.perceived_bark[:, 0]) for one in group.students])
    said, heard = ((f1[..., 2] - f1[..., 0]) / (f1[..., 3] - f1[..., 0])).T
    assert group.slopes.slope[1] == pytest.approx(linregress(said, heard).slope)


def test_a_prototype_is_the_centroid_of_its_answers():
    test = responses.new_test(World()).replace(
        stimuli_hz=[(300, 2000), (400, 2200), (700, 1200)], answers=[0, 0, 3]
    )
    np.testing.assert_allclose(test.perceived_bark[0], hz_to_bark(test.stimuli_hz[:2]).mean(axis=0))
    assert np.isnan(test.perceived_bark[1]).all()


@pytest.mark.parametrize("name", ["french", "french-women"])
def test_the_sounds_cover_the_reachable_space(name):
    world = World(vowels=INVENTORIES[name].vowels)
    stimuli, reach = hz_to_bark(responses.stimuli_hz(world)), spaces(world).true_sounds_bark
    gaps = np.linalg.norm(stimuli[:, None] - reach, axis=-1)
    assert len(stimuli) == responses.TRIALS
    assert gaps.min(axis=1).max() < 0.11
    assert gaps.min(axis=0).max() < 0.7


def test_bad_files_are_named_and_the_others_count(classes):
    good = [one.model_dump_json().encode() for one in classes["motor"][:6]]
    other = Settings(agents=1, world={"vowels": INVENTORIES["spanish"].vowels})
    spanish = responses.simulated(
        responses.new_test(other.world), simulate(other).learners[0], "motor", 99
    )
    bad = {
        "same student as 0": good[0],
        "cut short": good[3][:-40],
        "not a COSMO": b"[1]",
        "too large": b" " * 200_000,
        "version 2": json.dumps(json.loads(good[3]) | {"version": 2}).encode(),
        "do not fit": json.dumps(json.loads(good[3]) | {"answers": [9] * 150}).encode(),
        "stops at sound 3": classes["motor"][4].replace(answers=[0, 1, 2]).model_dump_json(),
        "no produced F1": classes["motor"][5]
        .replace(produced_hz=[(None, None)] * 7)
        .model_dump_json(),
        "guesses": classes["motor"][4]
        .replace(answers=[i % 7 for i in range(150)])
        .model_dump_json(),
        "other vowels": spanish.model_dump_json(),
    }
    files = [(str(i), content) for i, content in enumerate([*good[:3], *bad.values()])]
    group = analysis.gather(files)
    assert len(group.students) == 3
    for i, (cause, problem) in enumerate(zip(bad, group.problems, strict=True), 3):
        assert problem.startswith(f"{i}: ")
        assert cause in problem


def test_simulated_files_never_count_among_people(classes):
    person, learner = classes["motor"][0].replace(simulated_as=""), classes["motor"][1]
    group = analysis.gather([(one.alias, one.model_dump_json()) for one in (learner, person)])
    assert group.students == (person,)


def test_a_students_labels_are_matched_to_the_tests():
    table = {"[i]": (300, 2200), "E": (550, 1800), "e": (400, 2000), "/e/": (1, 2), "x": (1, 2)}
    student, unknown = responses.new_test(World()).with_produced(table)
    assert (student.produced_hz[:3], unknown) == (
        ((300, 2200), (400, 2000), (550, 1800)),
        ["/e/", "x"],
    )


def test_a_file_of_format_1_opens_whole():
    content = (Path(__file__).with_name("stored") / "responses-1.json").read_bytes()
    assert json.loads(responses.parse(content).model_dump_json()) == json.loads(content)
