"""The student's side of the class experiment: a listening test, and their own formants."""

from collections.abc import Callable
from typing import Any

import numpy as np

from cosmo_core import VowelTable
from cosmo_core.body.sound import as_wav
from cosmo_core.classroom import responses
from cosmo_core.classroom.analysis import shortfall
from cosmo_core.classroom.responses import TRIALS, Responses
from cosmo_core.limits import MAX_FORMANT_HZ, MIN_FORMANT_HZ
from cosmo_core.model.spaces import spaces

from ..figures import plane
from ..figures.style import GREY
from ..session import Session
from ..state import State
from .parts import (
    Actions,
    Effect,
    Part,
    Screen,
    View,
    button,
    control,
    form,
    note,
    plot,
    row,
    upload,
)
from .vowel_file import VowelFile

_PRIVACY = "Your answers stay in this browser, under a random alias. The server keeps nothing."


def _prototypes(student: Responses, units: str) -> Part:
    labels, heard, said = (
        [one.label for one in student.vowels],
        student.perceived_bark,
        student.produced_bark,
    )
    links = np.stack([heard, said, np.full_like(said, np.nan)], axis=1)
    traces = [
        plane.on_plane("links", links, units, "lines", line={"color": GREY, "width": 1}),
        *plane.labelled("heard", labels, heard, units, hollow=True),
        plane.labelled("said", labels, said, units)[0],
    ]
    figure, key = (
        plane.backdrop(spaces(student.world), units, traces, said),
        [["hollow", "as you hear it"], ["dot", "as you say it"]],
    )
    return plot("Your vowels", figure, "Your heard and spoken vowels on the F1-F2 plane.", key=key)


def _formant_fields(student: Responses) -> list[Part]:
    return [
        row(
            *(
                control(
                    "number",
                    f"produced.{v}.{n}",
                    f"/{vowel.label}/ F{n + 1}",
                    "",
                    "" if hz is None else round(hz),
                    min=MIN_FORMANT_HZ,
                    max=MAX_FORMANT_HZ,
                )
                for n, hz in enumerate(own)
            )
        )
        for v, (vowel, own) in enumerate(zip(student.vowels, student.produced_hz, strict=True))
    ]


class ListenScreen(Screen):
    """Practice, the test, then the student's prototypes and their file."""

    name, title = "listen", "Your ears"
    question = "Do you hear vowels the way you say them?"
    terms = ("Forced choice", "Prototype", "F1 and F2", "Bark")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._student: Responses | None = None
        self._practised, self._feedback = 0, ""
        self._file = VowelFile(self._use_table)

    @property
    def student(self) -> Responses:
        """The test so far."""
        if self._student is None:
            raise ValueError("Start the test first.")
        return self._student

    def _practice(self) -> list[int]:
        """Return the vowels still to be practised, which are out of order so as to be no cue."""
        order = np.random.default_rng(0).permutation(len(self.student.vowels)).tolist()
        return [] if self.student.answers else order[self._practised :]

    def view(self, state: State) -> View:
        resume = upload("resume", "Or go on from your file", "", responses.MOST_BYTES)
        if self._student is None:
            vowels = " ".join(one.label for one in state.settings.world.vowels)
            steps = (
                note(
                    f"After a short practice, you hear {TRIALS} synthetic vowels. Say which of "
                    f"/{vowels}/ each is nearest to. That takes five minutes; headphones help.",
                    "1. Listen",
                ),
                note(
                    "Record yourself saying those vowels, measure F1 and F2 (in Praat, say), and "
                    "type or upload them.",
                    "2. Speak",
                ),
                note("Download one small file, and hand it to your teacher.", "3. Hand in"),
                button("start", "Start the test", "Sound will play."),
            )
            return View(
                [note(_PRIVACY), resume],
                {"test": form("Ménard and Schwartz's experiment", *steps)},
                keep="",
            )
        student = self._student
        again = button(
            "forget",
            "Start again",
            "Deletes your answers from this browser.",
            confirm="Delete your answers?",
        )
        shown = [
            note(_PRIVACY, f"You are {student.alias}"),
            button("download", "Download your file"),
        ]
        if student.is_finished:
            why = shortfall(student)
            sentence = (
                f"Your file will not count yet: {why}."
                if why
                else "That is all. Download your file, and hand it in."
            )
            shown += [
                *self._file.controls("Your formant table", "In place of typing them."),
                note(" ".join(self._file.remarks)),
            ]
            panels = {
                "prototypes": _prototypes(student, state.units),
                "produced": form("Your own formants (Hz)", *_formant_fields(student)),
            }
        else:
            sentence, panels = self._feedback, {"test": self._trial()}
        return View([*shown, again], panels, sentence, keep=student.model_dump_json())

    def _trial(self) -> Part:
        student, left = self.student, len(self._practice())
        done, total = (
            (self._practised, len(student.vowels))
            if left
            else (len(student.answers), len(student.stimuli_hz))
        )
        labels = [one.label for one in student.vowels]
        hint = "Click a vowel or press its key. If none fits, take the nearest."
        return form(
            f"{'Practice' if left else 'Sound'} {done + 1} of {total}",
            control(
                "answers",
                "answer",
                "Which vowel was it?",
                hint,
                len(student.answers) - left,
                options=labels,
                progress=done / total,
            ),
            button("replay", "Play it again (R)"),
        )

    def _play(self, _: None = None) -> Effect | None:
        student, practice = self.student, self._practice()
        if student.is_finished:
            return None
        sound = (
            student.vowels[practice[0]][1:]
            if practice
            else student.stimuli_hz[len(student.answers)]
        )
        return Effect(as_wav([sound], student.tract_size))

    def _start(self, _: None) -> Effect | None:
        self._student = self._student or responses.new_test(self.session.state.settings.world)
        return self._play()

    def _answer(self, given: tuple[int, int]) -> Effect | None:
        (trial, vowel), student, practice = given, self.student, self._practice()
        if trial != len(student.answers) - len(practice):
            return None  # A second press, before the next sound was played.
        if practice:
            meant = student.vowels[practice[0]].label
            self._practised += 1
            self._feedback = f"{'Yes, that' if vowel == practice[0] else 'That'} was /{meant}/."
            self._feedback += " The test begins now, with no more feedback." * (len(practice) == 1)
        else:
            self._student, self._feedback = student.replace(answers=(*student.answers, vowel)), ""
        return self._play()

    def _typed(self, vowel: int, formant: int) -> Callable[[Any], None]:
        def enter(hz: Any) -> None:
            if hz != "" and not MIN_FORMANT_HZ <= hz <= MAX_FORMANT_HZ:
                raise ValueError(
                    f"A formant is from {MIN_FORMANT_HZ} to {MAX_FORMANT_HZ} Hz, not Bark or kHz "
                    f"(got {hz})."
                )
            produced = [list(own) for own in self.student.produced_hz]
            produced[vowel][formant] = hz or None
            self._student = self.student.replace(produced_hz=produced)

        return enter

    def _use_table(self, found: VowelTable) -> None:
        self._student, unknown = self.student.with_produced(found)
        if unknown:
            self._file.remarks.append(f"Not among the test's vowels: {', '.join(unknown[:20])}.")

    def _forget(self, _: None) -> None:
        self._student, self._practised, self._feedback = None, 0, ""
        self._file = VowelFile(self._use_table)

    def _resume(self, files: list[tuple[str, bytes]]) -> None:
        try:
            self._student = responses.parse(files[0][1])
        except ValueError as error:
            raise ValueError(f"{files[0][0]}: {error}.") from error

    def restore(self, kept: str) -> None:
        if self._student is None:
            self._resume([("The test that this browser kept", kept.encode())])
            self._feedback = "Your answers are back. Press R to hear the next sound."

    def actions(self) -> Actions:
        vowels = range(len(self._student.vowels) if self._student else 0)
        return {
            **self._file.actions(),
            **{f"produced.{v}.{n}": self._typed(v, n) for v in vowels for n in (0, 1)},
            "start": self._start,
            "replay": self._play,
            "answer": self._answer,
            "forget": self._forget,
            "resume": self._resume,
            "download": lambda _: Effect(
                self.student.model_dump_json().encode(), f"cosmo-{self.student.alias}.json"
            ),
        }
