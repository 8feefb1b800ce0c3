"""What screens are made of. Every part is plain data, which ``static/page.js`` draws."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from typing import Any, ClassVar, NamedTuple

from tabulate import tabulate

from cosmo_core import Run, Settings

from ..figures.style import Spec
from ..session import Session
from ..state import State
from ..worker import Outcome

Part = dict[str, Any]


class Status(NamedTuple):
    """How far the background work is. A stale screen shows results of earlier settings."""

    text: str = ""
    progress: float | None = None
    is_stale: bool = False
    is_error: bool = False


class View(NamedTuple):
    """One screen at one moment."""

    controls: list[Part]
    panels: dict[str, Part]
    sentence: str = ""
    status: Status = Status()
    question: str = ""  # In place of the screen's own.
    keep: str | None = None  # For the browser to store, and hand to `Screen.restore` on a reload.


class Effect(NamedTuple):
    """What an action hands to the browser that asked: a WAV file to play, or a file to save."""

    content: bytes
    filename: str = ""


Actions = Mapping[str, Callable[[Any], Effect | None]]


class Screen:
    """A question, and the view that answers it. Nothing is computed until `view` is called."""

    name: ClassVar[str]
    title: ClassVar[str]
    question: ClassVar[str]
    terms: ClassVar[Sequence[str]]  # Of the glossary.

    def __init__(self, session: Session) -> None:
        self.session = session

    def view(self, state: State) -> View:
        """Describe the screen for `state`, without waiting for slow work."""
        raise NotImplementedError

    def actions(self) -> Actions:
        """Return what the screen's buttons, and any control that is no plain value, do."""
        return {}

    def restore(self, kept: str) -> None:
        """Take back what a view asked the browser to keep."""

    def python(self, state: State) -> str:
        """Return code that gives this screen's numbers, after ``settings`` is defined."""
        return (
            "run = cosmo_core.simulate(settings)\n"
            f"prototypes = run.prototypes({state.definition!r})\nprint(run)"
        )

    def hide(self) -> None:
        """Stop any work that only this screen needs."""


def status(outcome: Outcome[Any], doing: str, done: int, total: int) -> Status:
    """Describe background work that has finished `done` of `total` pieces."""
    is_stale = outcome.value is not None and not outcome.is_current
    if outcome.error:
        return Status(outcome.error, None, is_stale, is_error=True)
    if outcome.is_done:
        return Status()
    if outcome.value is None and not outcome.steps:
        return Status(f"{doing}… (the very first start also compiles the model)", 0)
    done = 0 if is_stale else done
    steps = f" ({outcome.steps:,} steps)" if outcome.steps else ""
    return Status(f"{doing}: {done} of {total}{steps}", done / total, is_stale)


def learning_status(outcome: Outcome[Run], settings: Settings) -> Status:
    """Describe a run that is being learned. Its bar moves with the steps, once they are slow."""
    learners = len(outcome.value.learners) if outcome.value else 0
    found = status(outcome, "Learning", learners, settings.agents)
    if outcome.steps:
        return found._replace(
            progress=outcome.steps / sum(settings.steps_by_phase) / settings.agents
        )
    return found


def control(kind: str, name: str, label: str, hint: str, value: Any, **more: Any) -> Part:
    """Return a control. `hint` is its one-line explanation."""
    return {"kind": kind, "name": name, "label": label, "hint": hint, "value": value, **more}


def slider(
    name: str, label: str, hint: str, value: float, stops: Sequence[float],
    write: Callable[[float], str] = "{:g}".format, marks: Sequence[float] = (), **more: Any,
) -> Part:  # fmt: skip
    """Return a slider over `stops`. A value between two stops is still written exactly."""
    nearest = min(range(len(stops)), key=lambda i: abs(stops[i] - value))
    options = [(stop, write(value if i == nearest else stop)) for i, stop in enumerate(stops)]
    return control(
        "slider",
        name,
        label,
        hint,
        nearest,
        options=options,
        marks=[*map(stops.index, marks)],
        **more,
    )


def choice(
    name: str, label: str, hint: str, value: Any, options: Mapping[Any, str], kind: str = "choice"
) -> Part:
    """Return radio buttons, or with ``kind="select"`` a menu."""
    return control(kind, name, label, hint, value, options=list(options.items()))


def button(name: str, label: str, hint: str = "", *, confirm: str = "") -> Part:
    """Return a button for one of the screen's actions, which may first ask to `confirm`."""
    return control("button", name, label, hint, None, confirm=confirm)


def upload(name: str, label: str, hint: str, most_bytes: int, *, multiple: bool = False) -> Part:
    """Return a file chooser. Its action gets a list of ``(name, content)``."""
    return control("upload", name, label, hint, None, most_bytes=most_bytes, multiple=multiple)


def note(text: str, heading: str = "") -> Part:
    """Return a line of text among the controls."""
    return control("note", f"note {heading}", heading, text, None)


def row(*controls: Part) -> Part:
    """Put controls side by side."""
    return {"kind": "row", "name": "+".join(one["name"] for one in controls), "parts": controls}


def fold(label: str, *controls: Part) -> Part:
    """Keep controls out of sight until they are asked for."""
    return {"kind": "fold", "name": label, "label": label, "parts": controls}


def plot(title: str, figure: Spec, alt: str, **more: Any) -> Part:
    """Return a panel with a plot. `alt` says in words what it shows."""
    return {"title": title, "figure": figure, "alt": alt, **more}


def pickable(panel: Part, action: str, purpose: str, at: Sequence[float] | None = None) -> Part:
    """Let a pointer or the keys choose a place on a plot: any if `at` gives one, else a prototype.

    The action gets ``{"x": …, "y": …, "is_final": …}``, which is not final during a move. A
    pointer adds ``"start": [x, y]``, where it went down.
    """
    keys = "Arrow keys move, and Enter"
    return panel | {
        "pick": {"action": action, "at": at},
        "alt": f"{panel['alt']} {keys} {purpose}.",
    }


def form(title: str, *controls: Part) -> Part:
    """Return a panel of controls."""
    return {"title": title, "controls": controls}


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Return text as an HTML table, escaped."""
    return tabulate(rows, header, "html", disable_numparse=True, stralign=None)


def paragraphs(*lines: str) -> str:
    """Return text as HTML paragraphs, escaped."""
    return "".join(f"<p>{escape(line)}</p>" for line in lines)


def markup(title: str, html: str) -> Part:
    """Return a panel of HTML, in which users' text must already be escaped."""
    return {"title": title, "html": html}
