"""The programs that `classify` is timed against, each set up for its best speed.

A peer gets its share of the reports already split, one file and one process for each core. Neither
that, nor training, nor the cleaning of fastText's lines is timed.
"""

import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

from harness import Process, run
from report_files import read_column, write_column

HERE = Path(__file__).parent


class Peer(Protocol):
    name: str
    most_reports: int | None  # A slow peer is timed on the first reports only.

    def prepare(self, texts: Iterable[str], share: Path) -> Process:
        """Writes the texts to `share`, and returns the process that classifies them."""


def as_line(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))


class FastText:
    """Its own C++ program: supervised, with word bigrams."""

    name = "fastText"
    most_reports: int | None = None

    def __init__(self, training: Path) -> None:
        lines = training.with_suffix(".lines")
        examples = zip(read_column(training, "label"), read_column(training, "text"), strict=True)
        with lines.open("w", encoding="utf-8") as file:
            file.writelines(f"__label__{label} {as_line(text)}\n" for label, text in examples)
        self.model = training.with_suffix(".bin")
        # The 10 dimensions of its paper, and a tenth of its default table: both make it faster.
        settings = ["-wordNgrams", "2", "-dim", "10", "-bucket", "200000", "-epoch", "25"]
        settings += ["-lr", "0.5", "-thread", "1", "-output", str(training.with_suffix(""))]
        run(Process(["fasttext", "supervised", "-input", lines, *settings]))

    def prepare(self, texts: Iterable[str], share: Path) -> Process:
        with share.open("w", encoding="utf-8") as file:
            file.writelines(as_line(text) + "\n" for text in texts)
        return Process(["fasttext", "predict", self.model, share], share.with_suffix(".out"))


class ScikitLearn:
    """TF-IDF and a linear SVM."""

    name = "scikit-learn"
    most_reports: int | None = 30_000

    def __init__(self, training: Path) -> None:
        self.script = [sys.executable, str(HERE / "peer_scikit_learn.py")]
        self.model = training.with_suffix(".pickle")
        run(Process([*self.script, "train", training, self.model]))

    def prepare(self, texts: Iterable[str], share: Path) -> Process:
        write_column(share, "text", texts)
        return Process([*self.script, "classify", self.model, share, share.with_suffix(".out")])


class MedspaCy:
    """Target rules and ConText."""

    name = "medspaCy"
    most_reports: int | None = 200

    def prepare(self, texts: Iterable[str], share: Path) -> Process:
        write_column(share, "text", texts)
        script = HERE / "peer_medspacy.py"
        return Process([sys.executable, script, share, share.with_suffix(".out")])
