"""What the suites measure, and the one table that shows it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

COLUMNS = ["job", "cores", "Clotscan", "fastest peer", "ratio", "accuracy", "peak MB"]


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_megabytes: float | None = None
    program: str = "Clotscan"
    accuracy: float | None = None

    def each_of(self, count: int) -> "Timing":
        return replace(self, seconds=self.seconds / count)

    def scoring(self, accuracy: float) -> "Timing":
        return replace(self, accuracy=accuracy)


@dataclass(frozen=True)
class Row:
    job: str
    cores: int
    ours: Timing
    peers: Sequence[Timing] = ()
    agreement: str = ""  # With the peer's output, where that stands for accuracy.


Rows = Iterator[Row]


def duration(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    value = seconds * scale
    return f"{value:,.{0 if value >= 100 else 1}f} {unit}"


def print_cells(cells: Sequence[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_header() -> None:
    print_cells(COLUMNS)
    print_cells(["---", *["---:"] * (len(COLUMNS) - 1)])


def print_row(row: Row) -> None:
    """Where a cell has two figures, the second is the peer's."""
    peer = min(row.peers, key=lambda timing: timing.seconds, default=None)
    both = [row.ours, peer] if peer else [row.ours]
    comparison = ["", ""]
    if peer:
        ratio = peer.seconds / row.ours.seconds
        digits = 2 if ratio < 2 else 1 if ratio < 20 else 0
        comparison = [f"{peer.program} {duration(peer.seconds)}", f"{ratio:,.{digits}f}x"]
    accuracy = " / ".join(f"{one.accuracy:.3f}" for one in both if one.accuracy is not None)
    memory = " / ".join(f"{one.peak_megabytes:,.0f}" for one in both if one.peak_megabytes)
    time = duration(row.ours.seconds)
    print_cells([row.job, str(row.cores), time, *comparison, row.agreement or accuracy, memory])
