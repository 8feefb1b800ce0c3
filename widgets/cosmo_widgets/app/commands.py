"""What each command does. Each imports what it needs, so that all start quickly."""

import csv
import json
import re
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import notebooks_folder

if TYPE_CHECKING:
    from cosmo_core import Settings, VowelTable


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text


def _table(args: Namespace) -> "VowelTable":
    from cosmo_core import INVENTORIES, read_vowels

    if not Path(args.vowels).exists():
        raise ValueError(
            f"there is no file {args.vowels}; --vowels also takes {', '.join(INVENTORIES)}"
        )
    options = {role: vars(args).get(f"{role}_column") for role in ("label", "f1", "f2", "speaker")}
    for kind in ("labels", "speakers"):
        options[kind] = next(csv.reader([vars(args)[kind]]), []) if kind in args else None
    try:
        table = read_vowels(args.vowels, **options)
    except ValueError as error:
        raise ValueError(f"{args.vowels}: {error}") from error
    print(*table.remarks, sep="\n", file=sys.stderr)
    return table


def _settings(args: Namespace) -> "Settings":
    from cosmo_core import INVENTORIES, Settings
    from cosmo_core.limits import MAX_VOWELS

    base = Settings()
    if args.vowels in INVENTORIES and not Path(args.vowels).is_file():
        base = base.replace(world={"vowels": INVENTORIES[args.vowels].vowels})
    elif args.vowels:
        table = _table(args)
        if len(table) > MAX_VOWELS:
            raise ValueError(
                f"{args.vowels} has {len(table):,} labels: choose up to {MAX_VOWELS} with --labels"
            )
        base = base.replace(world={"vowels": table})
    given = {name: text for name in Settings.model_fields if (text := vars(args).get(name))}
    if re.fullmatch(r"\d{1,3}(,\d{3})+", given.get("steps", "")):
        given["steps"] = given["steps"].replace(",", "")
    given |= dict(item.partition("=")[::2] for item in args.set)
    return base.replace(**{name: _value(text) for name, text in given.items()})


def _check_folder(path: Path) -> None:
    """Refuse before the work, rather than after it."""
    if path.is_dir() or not path.resolve().parent.is_dir():
        raise ValueError(f"cannot write {path}: name a file in a folder that exists")


def dashboard(args: Namespace) -> None:
    """Serve the dashboard, or one lesson."""
    from .server import EVERYWHERE, serve

    link, name = "", f"{args.number}-*" if "number" in args else "dashboard"
    if args.ip and not args.share:
        raise ValueError("--ip chooses where --share listens, so give both")
    if args.vowels:
        from ..links import to_link
        from ..state import State

        link = to_link(State(settings=_settings(args)))
    serve(
        next(notebooks_folder().glob(f"{name}.ipynb")), args.port, open_browser=not args.no_browser,
        link=link, share_on=(args.ip or EVERYWHERE) if args.share else None, visitors=args.visitors,
    )  # fmt: skip


def lab(args: Namespace) -> None:
    """Serve JupyterLab."""
    from .lab import open_lab

    open_lab(args.folder, args.port, open_browser=not args.no_browser)


def run(args: Namespace) -> None:
    """Print one run."""
    from cosmo_core import simulate
    from cosmo_core.files import summary

    if args.save:
        _check_folder(args.save)
    found = simulate(_settings(args))
    if args.save:
        found.save(args.save)
    print(summary.as_json(found) if args.json else found)


def vowels(args: Namespace) -> None:
    """Print what a formant table holds."""
    print(_table(args).as_csv(), end="")


def sweep(args: Namespace) -> None:
    """Write a sweep's table and plots."""
    import cosmo_core
    from cosmo_core.files.writing import write_csv, write_whole

    from ..documents.sweep_plots import sweep_plots

    _check_folder(args.out)
    if args.out.suffix.lower() != ".csv":
        raise ValueError(f"--out should end in .csv (got {args.out})")
    grid, base = {}, _settings(args)
    for name, _, text in (item.partition("=") for item in args.vary):
        values = _value(f"[{text}]")
        values = (
            values if isinstance(values, list) else [_value(one.strip()) for one in text.split(",")]
        )
        grid[name.replace("-", "_")] = values
    journal, plots = args.out.with_suffix(".journal"), args.out.with_suffix(".html")
    try:
        seeds = range(base.seed, base.seed + args.seeds)
        table = cosmo_core.sweep(grid, seeds, base=base, journal=journal)
    except KeyboardInterrupt:
        print(f"Finished runs are in {journal}. The same command resumes.", file=sys.stderr)
        raise
    write_csv(args.out, table.columns, table.itertuples(index=False))
    write_whole(plots, sweep_plots(table))
    print(f"Wrote {args.out} and {plots}")


def reproduce(args: Namespace) -> None:
    """Write the report, and again after each experiment, so that an interruption loses little."""
    from cosmo_core import EXPERIMENTS, experiment
    from cosmo_core.studies import reproduction

    from ..documents.report import write_report

    args.out.mkdir(parents=True, exist_ok=True)
    seeds = range(reproduction.FIRST_SEED, reproduction.FIRST_SEED + args.seeds)
    found, findings = reproduction.reproduce(seeds), []
    path = write_report(args.out, found, [])
    for name in EXPERIMENTS if args.experiments else ():
        findings.append(experiment(name, seeds=seeds))
        print(findings[-1], file=sys.stderr)
        write_report(args.out, found, findings)
    print(f"Wrote {path}, and its tables as CSV")


def export(args: Namespace) -> None:
    """Write the Explorer as one file."""
    from cosmo_core.files.writing import write_whole

    from ..documents.export import exported

    _check_folder(args.file)
    if args.file.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"the file's name should end in .html (got {args.file})")
    write_whole(args.file, exported(_settings(args)))
    print(f"Wrote {args.file} ({args.file.stat().st_size / 1e6:.1f} MB)")


def homework(args: Namespace) -> None:
    """Print the homework's answers for each student."""
    from tqdm import tqdm

    from cosmo_core.files.writing import csv_text
    from cosmo_core.studies.homework import key

    seeds = range(args.first_seed, args.first_seed + args.students)
    keys = [key(seed) for seed in tqdm(seeds, "Key", unit=" students", leave=False, delay=2)]
    print(csv_text(keys[0], [list(one.values()) for one in keys]), end="")
