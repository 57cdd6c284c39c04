"""What every suite needs: its settings, its inputs and timed processes."""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from subprocess import Popen

from results import Timing

Words = Sequence[str | int | Path]

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PUBLIC_REPORTS = ROOT.parent / "shared/data/reports"
CORES = min(2, len(os.sched_getaffinity(0)))
ONE_AND_ALL_CORES = sorted({1, CORES})
STUDY_REPORTS = 5839


class BenchError(Exception):
    pass


@dataclass(frozen=True)
class Process:
    words: Words
    output: Path = Path(os.devnull)


def python(script: str) -> Words:
    return [sys.executable, HERE / script]


def run(*processes: Process, cores: int = CORES, said: list[str] | None = None) -> Timing:
    """Runs the processes side by side, on `cores` cores at most. Their memory is summed.

    Their standard error is added to `said`.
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
        messages.seek(0)
        if any(status != 0 for _, status, _ in endings):
            raise BenchError(f"{processes[0].words[0]} failed:\n{messages.read()}")
        if said is not None:
            said.append(messages.read())
    return Timing(seconds, sum(usage.ru_maxrss for _, _, usage in endings) * 1024 / 1e6)


@dataclass(frozen=True)
class Bench:
    clotscan: Path
    folder: Path  # Of this suite. What is slow to make is kept beside it.
    reports: int
    repeats: int
    own_input: Path | None

    def generate(self, archive: str, count: int, seed: int = 1) -> Path:
        path = self.folder / f"{archive}-{count}-{seed}.csv"
        options: Words = ["--archive", archive, "--seed", seed, "-o", path]
        run(Process([self.clotscan, "generate", count, *options]))
        return path

    def labelled_reports(self) -> Path:
        """Real reports, where there are any."""
        public = PUBLIC_REPORTS / "openi.csv"
        return self.own_input or (public if public.exists() else self.generate("clots", 2000))

    def once(self) -> "Bench":
        return replace(self, repeats=1)

    def time(self, program: str, processes: Sequence[Process], cores: int) -> Timing:
        """The median time and the highest peak of the repeats."""
        timings = [run(*processes, cores=cores) for _ in range(self.repeats)]
        return Timing(
            statistics.median(timing.seconds for timing in timings),
            max(timing.peak_megabytes or 0 for timing in timings),
            program,
        )

    def self_timed(self, program: str, words: Words, cores: int) -> tuple[Timing, list[float]]:
        """For a program that prints a line of numbers for each round, with its seconds first.

        Returns the medians: of the seconds as a timing, and of the other numbers.
        """
        output = self.folder / "rounds.txt"
        whole = run(Process(words, output), cores=cores)
        seconds, *others = map(statistics.median, zip(*read_numbers(output), strict=True))
        return replace(whole, seconds=seconds, program=program), others


def read_numbers(path: Path) -> list[list[float]]:
    return [[float(word) for word in line.split()] for line in path.read_text().splitlines()]
