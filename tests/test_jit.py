"""Compiled code is kept between runs, but nothing depends on that."""

import os
import shutil
import subprocess
import sys

from .conftest import ROOT

CODE = "from cosmo_core import tract; print(tract.formants_hz([0] * 7).round())"


def formants(code=CODE, **env):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=os.environ | env, capture_output=True, check=True).stdout


def test_a_damaged_cache_is_rebuilt(tmp_path):
    clean = formants(NUMBA_CACHE_DIR=str(tmp_path))
    for pattern in ("*.nbc", "*.nbi"):
        (file,) = tmp_path.rglob(pattern)
        damaged = file.read_bytes()[:40]
        file.write_bytes(damaged)
        assert formants(NUMBA_CACHE_DIR=str(tmp_path)) == clean
        assert file.read_bytes() != damaged


def test_no_writable_folder_is_needed():
    # File modes do not bind root, so the refusal is put where numba probes for a folder.
    refuse = (
        "import tempfile\ndef refuse(**_): raise PermissionError\ntempfile.TemporaryFile = refuse\n"
    )
    check = "\nfrom cosmo_core import acoustics; assert not acoustics._wavenumbers.stats.cache_path"
    assert formants(refuse + CODE + check) == formants()


def test_a_change_in_any_folder_of_the_core_compiles_again(tmp_path):
    shutil.copytree(ROOT / "cosmo_core", tmp_path / "cosmo_core", ignore=lambda *_: ["__pycache__"])
    code = (
        f"import sys; sys.path.insert(0, {str(tmp_path)!r})\n"
        "from cosmo_core import _jit; print(_jit._sources_digest())"
    )
    before = formants(code)
    assert formants(code) == before
    with (tmp_path / "cosmo_core" / "studies" / "published.py").open("a") as file:
        file.write("\n")
    assert formants(code) != before


def test_every_kernel_runs_from_the_cache_in_a_new_python():
    code = (
        "import cosmo_core as c\n"
        "for learning in ('imitative', 'communicative'):\n"
        "    run = c.simulate(c.Settings(learning=learning, steps=50, agents=1))\n"
        "    print(run, run.answers(500, 1500, 'motor'))\n"
    )
    first = formants(code)
    assert formants(code + "import sys; assert 'numba.np.linalg' not in sys.modules") == first
