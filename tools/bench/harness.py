"""What every suite needs: its settings, timed processes, and Markdown tables."""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from subprocess import Popen

Words = Sequence[str | int | Path]


class BenchError(Exception):
    pass


@dataclass(frozen=True)
class Process:
    words: Words
    output: Path = Path(os.devnull)


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_megabytes: float


def run(*processes: Process, cores: int | None = None) -> Timing:
    """Runs the processes side by side, on `cores` cores at most. Their memory is summed.

    A child's peak memory starts at its parent's, so this process loads no peer and no archive.
    """
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    with tempfile.TemporaryFile("w+") as messages:
        start = time.perf_counter()
        children = []
        for process in processes:
            with process.output.open("wb") as output:
                children.append(
                    Popen(
                        [str(word) for word in process.words],
                        stdout=output,
                        stderr=messages,
                        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
                    )
                )
        endings = [os.wait4(child.pid, 0) for child in children]
        seconds = time.perf_counter() - start
        if any(status != 0 for _, status, _ in endings):
            messages.seek(0)
            raise BenchError(f"{processes[0].words[0]} failed:\n{messages.read()}")
    return Timing(seconds, sum(usage.ru_maxrss for _, _, usage in endings) * 1024 / 1e6)


@dataclass(frozen=True)
class Bench:
    clotscan: Path
    folder: Path
    reports: int
    repeats: int
    own_input: Path | None

    def generate(self, archive: str, count: int, seed: int = 1) -> Path:
        path = self.folder / f"{archive}-{count}-{seed}.csv"
        options: Words = ["--archive", archive, "--seed", seed, "-o", path]
        run(Process([self.clotscan, "generate", count, *options]))
        return path

    def time(self, title: str, processes: Sequence[Process], cores: int) -> Timing:
        """The median time and the highest peak of the repeats."""
        print(f"Timing {title} on {cores} core(s)", file=sys.stderr)
        timings = [run(*processes, cores=cores) for _ in range(self.repeats)]
        return Timing(
            statistics.median(timing.seconds for timing in timings),
            max(timing.peak_megabytes for timing in timings),
        )


def print_table(title: str, rows: Sequence[dict[str, str]]) -> None:
    """The first column is aligned to the left, and the others to the right."""
    rule = ["---", *["---:"] * (len(rows[0]) - 1)]
    print(f"\n### {title}\n")
    for cells in [list(rows[0]), rule, *(list(row.values()) for row in rows)]:
        print(f"| {' | '.join(cells)} |", flush=True)
