"""Today's code against release 0.1.0, which is taken from git and run by the same Python."""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from .driver import Row
from .model import seconds

RELEASE = "6648303"
ROOT = Path(__file__).parents[1]
_ROUNDS = 5  # The two take turns, so that a slow spell of the machine hits both.
_API = """
import json, time
import numpy as np
from cosmo_core import THEORIES, Settings, simulate

found, seed = {}, time.time_ns() % 10**9
for learning in ("imitative", "communicative"):
    simulate(Settings(learning=learning, steps=10), on_learner=lambda _: None)
    seed, start = seed + 1, time.perf_counter()
    run = simulate(Settings(learning=learning, seed=seed), on_learner=lambda _: None)
    for theory in THEORIES:
        run.perception_prototypes_bark(theory)
    found[learning] = time.perf_counter() - start
run.posterior(500, 1500, "motor")
f1, f2 = np.random.default_rng().uniform((200, 600), (900, 2600), (1000, 2)).T
start = time.perf_counter()
run.posterior(f1, f2, "motor")
print(json.dumps(found | {"posterior": time.perf_counter() - start}))
"""


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder / "release", filter="data")
        trees = folder / "release", ROOT

        def python(tree: Path, *arguments: str) -> bytes:
            env = {name: value for name, value in os.environ.items() if "BYTECODE" not in name}
            env["PYTHONPATH"] = os.pathsep.join(map(str, (tree, tree / "widgets")))
            env["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
            command = [sys.executable, *arguments]
            return subprocess.check_output(command, cwd=folder, env=env, stderr=subprocess.DEVNULL)

        def command_seconds(tree: Path, *flags: str) -> float:
            return seconds(lambda: python(tree, "-m", "cosmo_widgets.app", *flags))

        def timings(tree: Path) -> dict[str, float]:
            return json.loads(python(tree, "-c", _API)) | {"command": command_seconds(tree, "run")}

        rounds = [[timings(tree) for tree in trees] for _ in range(1 + _ROUNDS)][1:]
        then, now = (
            {work: median(found[work] for found in own) for work in own[0]}
            for own in zip(*rounds, strict=True)
        )
        for work, title, target in [
            ("communicative", "Default communicative run", "1.5×"),
            ("imitative", "Default imitative run", "1.5×"),
            ("posterior", "Motor posterior of 1,000 sounds", ""),
            ("command", "`cosmo run`, once compiled", "2×"),
        ]:
            yield title, f"{now[work]:.2f} s, {then[work] / now[work]:.2f}× the release", target
        share = now["posterior"] / now["communicative"]
        yield "That posterior, against today's run", f"{share:.2f} of its time", "0.2"

        flags = "reproduce", "--experiments", "--seeds", "2", "--out"
        slow, fast = (command_seconds(tree, *flags, f"report-{tree.name}") for tree in trees)
        title = "`cosmo reproduce --experiments --seeds 2`"
        yield title, f"{fast:.0f} s, {slow / fast:.2f}× the release", "3×"
