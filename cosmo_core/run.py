"""The result of a simulation: a population that can also be printed, tabulated and saved."""

from typing import TYPE_CHECKING

from .files import saved_runs, summary
from .files.writing import AnyPath
from .model.decoders import THEORIES
from .model.population import Population
from .units import bark_to_hz

if TYPE_CHECKING:
    import pandas as pd


class Run(Population):
    """What `simulate` and `load` return. `Population` has its measures."""

    def prototypes(self, definition: str = "mean") -> "pd.DataFrame":
        """Return a tidy table: one row for each source, agent and vowel, in Bark and in Hz."""
        import pandas as pd  # Slow to import, and the dashboard does not need it.

        sources = {"master": self.master_prototypes_bark[None]}
        sources["production"] = self.production_prototypes_bark
        sources |= {name: self.perception_prototypes_bark(name, definition) for name in THEORIES}
        rows = [
            (source, None if source == "master" else agent, vowel, *bark, *bark_to_hz(bark), height)
            for source, prototypes in sources.items()
            for agent, own in enumerate(prototypes)
            for vowel, height, bark in zip(self.vowels, self.heights.names, own, strict=True)
        ]
        columns = ["source", "agent", "vowel", "f1_bark", "f2_bark", "f1_hz", "f2_hz", "height"]
        return pd.DataFrame(rows, columns=columns).astype({"agent": "Int64"})

    def save(self, path: AnyPath) -> None:
        """Write the whole run to one file, for `load`."""
        saved_runs.write(self, path)

    def __repr__(self) -> str:
        return summary.as_text(self)

    def _repr_html_(self) -> str:
        return summary.as_html(self)


def load(path: AnyPath) -> Run:
    """Return the run that `Run.save` wrote. A damaged or foreign file raises `ValueError`."""
    found = saved_runs.read(path)
    return Run(
        found.settings, found.master, found.learners, found.software_version, found.has_given_master
    )
