"""Runs clang-tidy on the files of a compilation database, several to a translation unit.

Nearly all of clang-tidy's time goes into walking the headers of Kokkos and GoogleTest, so files
that are compiled with the same flags are checked together. A batch that doesn't compile as one,
say because two files have a private name in common, is halved until it does.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FILES_PER_BATCH = 12
DEFECT_PROGRAMS = ROOT / "unit_tests/kokkos/defects"
BENCH_SOURCE = ROOT / "perf_tests/harness/start_kokkos.cpp"


@dataclass(frozen=True)
class Batch:
    flags: tuple[str, ...]
    files: list[Path]


def sources_of(unit: Path) -> list[Path]:
    """The files that CMake has joined into a unity build's `unit`, or else `unit` itself.

    A unit that wraps the programs of the known defects stays whole, since each needs its namespace.
    """
    if unit.parent.name != "Unity":
        return [unit]
    return [Path(name) for name in re.findall(r'#include "(.+)"', unit.read_text())]


def files_by_flags(database: Path) -> dict[tuple[str, ...], list[Path]]:
    groups: dict[tuple[str, ...], list[Path]] = {}
    for entry in json.loads(database.read_text()):
        words = shlex.split(entry["command"])
        flags = tuple(words[1 : words.index("-o")])
        groups.setdefault(flags, []).extend(sources_of(Path(entry["file"]).resolve()))
    return groups


def sources_in_checkout() -> set[Path]:
    command = ["git", "ls-files", "--cached", "--others", "--exclude-standard", "*.cpp"]
    names = subprocess.check_output(command, cwd=ROOT, text=True).splitlines()
    return {ROOT / name for name in names}


def plan_batches(database: Path) -> list[Batch]:
    groups = files_by_flags(database)
    batches = []
    for flags, files in groups.items():
        # Neighbours instantiate the same templates, so they share a batch.
        count = -(-len(files) // FILES_PER_BATCH)
        ends = [len(files) * batch // count for batch in range(count + 1)]
        batches += [Batch(flags, sorted(files)[first:end]) for first, end in pairwise(ends)]

    # The other sources are programs that use the library or the harness as a consumer does.
    library_flags = next(flags for flags, files in groups.items() if BENCH_SOURCE in files)
    others = sources_in_checkout().difference(*groups.values(), DEFECT_PROGRAMS.glob("*.cpp"))
    batches.append(Batch(library_flags, sorted(others)))
    return sorted(batches, key=lambda batch: -len(batch.files))


def passes(batch: Batch, work: Path) -> bool:
    with tempfile.NamedTemporaryFile("w", suffix=".cpp", dir=work) as unit:
        # Kokkos 5.2's graphs don't compile after its ScatterView, so they come first.
        files = sorted(batch.files, key=lambda file: "Kokkos_Graph.hpp" not in file.read_text())
        for number, file in enumerate(files):
            unit.write(f"#undef main\n#define main main_{number}\n")  # Several may be programs.
            unit.write(f'#include "{file}"  // NOLINT(bugprone-suspicious-include)\n')
        unit.flush()
        source = unit.name if len(batch.files) > 1 else str(batch.files[0])
        # The compilers' own warnings are the business of the builds.
        command = ["clang-tidy-19", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", source]
        result = subprocess.run(
            [*command, "--", *batch.flags, "-w"], capture_output=True, text=True, check=False
        )

    if "[clang-diagnostic-error]" in result.stdout and len(batch.files) > 1:
        error = next(line for line in result.stdout.splitlines() if "diagnostic-error" in line)
        print(f"Halving a batch, which is slower, because of {error}", flush=True)
        halves = [Batch(batch.flags, batch.files[first::2]) for first in (0, 1)]
        return [passes(half, work) for half in halves] == [True, True]

    if result.returncode != 0:
        print(result.stdout, result.stderr, flush=True)
    return result.returncode == 0


def main(database: Path, work: Path) -> int:
    work.mkdir(parents=True, exist_ok=True)
    batches = plan_batches(database)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = list(pool.map(lambda batch: passes(batch, work), batches))
    files = sum(len(batch.files) for batch in batches)
    print(f"clang-tidy: {files} files in {len(batches)} batches, {verdicts.count(False)} at fault")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("usage: tidy.py COMPILE_COMMANDS.json WORK_DIR")
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
