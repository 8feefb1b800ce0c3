"""Saved runs: a NumPy archive of plain arrays, with every setting and the format's version."""

import io
import json
import zipfile
import zlib
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np

from ..model.learner import Learner, newborn
from ..model.master import Master
from ..model.population import Population
from ..model.probability import Gaussians
from ..model.spaces import Spaces
from ..settings import Settings
from ..version import FIRST_RELEASE
from .writing import AnyPath, write_whole

_KIND, FORMAT_VERSION = "cosmo-run", 2
_MOST_BYTES = 400_000_000  # The largest run that settings allow unpacks to about half of this.
_GRIDS = [field.name for field in fields(Spaces)]

Arrays = dict[str, Any]


def _learned(learner: Learner) -> Arrays:
    return {
        "sensory_mean": learner.sensory.mean,
        "sensory_covariance": learner.sensory.covariance,
        "heard": learner.heard,
        "forward_mean_bark": learner.forward_mean_bark,
        "visits": learner.visits,
        "motor_mean": learner.motor.mean,
        "motor_covariance": learner.motor.covariance,
        "kept": learner.kept,
    }


def _learner(arrays: Arrays, agent: int, master: Master) -> Learner:
    def gaussians(system: str) -> Gaussians:
        return Gaussians(arrays[f"{system}_mean"][agent], arrays[f"{system}_covariance"][agent])

    return Learner(
        space=master.space,
        rules=master.rules,
        vowels=master.world.labels,
        sensory=gaussians("sensory"),
        heard=arrays["heard"][agent],
        forward_mean_bark=arrays["forward_mean_bark"][agent],
        visits=arrays["visits"][agent],
        motor=gaussians("motor"),
        kept=arrays["kept"][agent],
    )


def write(run: Population, path: AnyPath) -> None:
    """Write all that was learned, with the grids and the Master, so that nothing is recomputed."""
    header = {
        "format": _KIND,
        "version": FORMAT_VERSION,
        "software_version": run.software_version,
        "has_given_master": run.has_given_master,
        "settings": run.settings.model_dump(),
    }
    arrays = {name: getattr(run.master.space, name) for name in _GRIDS}
    arrays["pool_bark"] = run.master.pool_bark
    learners = [_learned(one) for one in run.learners]
    for name in learners[0]:
        arrays[name] = [one[name] for one in learners]
    content = io.BytesIO()
    np.savez_compressed(content, header=json.dumps(header), **arrays)
    write_whole(path, content.getvalue())


def _arrays(path: Path) -> Arrays:
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > _MOST_BYTES:
            raise ValueError("it is larger than any run")
    with np.load(path, allow_pickle=False) as archive:
        return dict(archive)


def _lacking_in_format_1(arrays: Arrays, settings: Settings, space: Spaces) -> Arrays:
    """Return what format 1 did not store. Its counts are estimates, which no measure uses."""
    agents, vowels = arrays["motor_mean"].shape[:2]
    listening, _, speaking = settings.steps_by_phase
    was_tried = arrays["visits"][..., None] > 0
    centre = space.sensory_limits.mean(axis=0)
    has_moved = (arrays["motor_mean"] != space.motor_limits.mean(axis=0)).any(axis=2)
    return {
        "heard": np.full((agents, vowels), listening / vowels),
        "forward_mean_bark": np.where(was_tried, space.own_sounds_bark, centre),
        "kept": np.where(has_moved, max(speaking / vowels, 1), 0.0),
    }


def _population(header: dict[str, Any], arrays: Arrays) -> Population:
    settings = Settings(**header["settings"])
    space = Spaces(**{name: arrays[name][()] for name in _GRIDS})
    if header["version"] == 1:
        header = header | {"software_version": FIRST_RELEASE, "has_given_master": False}
        arrays = arrays | _lacking_in_format_1(arrays, settings, space)
    master = Master(settings.world, settings.rules, arrays["pool_bark"], saved_space=space)
    learners = tuple(_learner(arrays, agent, master) for agent in range(len(arrays["visits"])))
    blank = _learned(newborn(space, settings.rules, settings.world.labels))
    if any(arrays[name].shape[1:] != part.shape for name, part in blank.items()):
        raise ValueError("its arrays do not fit its settings")
    return Population(
        settings=settings,
        master=master,
        learners=learners,
        software_version=str(header["software_version"]),
        has_given_master=bool(header["has_given_master"]),
    )


def read(path: AnyPath) -> Population:
    """Return what `write` wrote, in any release. A damaged or foreign file raises `ValueError`."""
    try:
        arrays = _arrays(Path(path))
        header = json.loads(str(arrays["header"]))
        if header["format"] != _KIND:
            raise KeyError(_KIND)
        if header["version"] not in (1, FORMAT_VERSION):
            raise ValueError(f"its format is version {header['version']}, so upgrade COSMO")
        return _population(header, arrays)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        raise ValueError(f"cannot load {path}: it is cut short, damaged or no saved run") from error
    except (LookupError, TypeError) as error:
        raise ValueError(f"cannot load {path}: it is not a saved COSMO run") from error
    except ValueError as error:
        raise ValueError(f"cannot load {path}: {error}") from error
