"""The programs that `classify` is timed against, each set up for its best speed.

A peer gets its share of the reports already split, one file and one process for each core. Neither
that, nor training, nor the cleaning of fastText's lines is timed.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Protocol

from harness import Process, Words, python, run
from report_files import read_column, read_labelled, write_column


class Peer(Protocol):
    name: str
    most_reports: int | None  # A slow peer is timed on the first reports only.

    def prepare(self, texts: Iterable[str], share: Path) -> Process:
        """Writes the texts to `share`, and returns the process that classifies them."""

    def answers(self, share: Path) -> Iterator[str]: ...


def as_line(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))


class FastText:
    """Its own C++ program: supervised, with word bigrams."""

    name = "fastText"
    most_reports: int | None = None

    def __init__(self, training: Path) -> None:
        lines = training.with_suffix(".lines")
        with lines.open("w", encoding="utf-8") as file:
            for text, label in read_labelled(training):
                file.write(f"__label__{label} {as_line(text)}\n")
        self.model = training.with_suffix(".bin")
        # The 10 dimensions of its paper, and a tenth of its default table: both make it faster.
        settings = ["-wordNgrams", "2", "-dim", "10", "-bucket", "200000", "-epoch", "25"]
        settings += ["-lr", "0.5", "-thread", "1", "-output", str(training.with_suffix(""))]
        run(Process(["fasttext", "supervised", "-input", lines, *settings]))

    def prepare(self, texts: Iterable[str], share: Path) -> Process:
        with share.open("w", encoding="utf-8") as file:
            file.writelines(as_line(text) + "\n" for text in texts)
        return Process(["fasttext", "predict", self.model, share], share.with_suffix(".out"))

    def answers(self, share: Path) -> Iterator[str]:
        with share.with_suffix(".out").open() as lines:
            yield from (line.strip().removeprefix("__label__") for line in lines)


class Script:
    """A Python program whose last arguments are a CSV file of texts and one for their labels."""

    def __init__(self, name: str, words: Words, most_reports: int) -> None:
        self.name = name
        self.words = words
        self.most_reports: int | None = most_reports

    def prepare(self, texts: Iterable[str], share: Path) -> Process:
        write_column(share, "text", texts)
        return Process([*self.words, share, share.with_suffix(".out")])

    def answers(self, share: Path) -> Iterator[str]:
        return read_column(share.with_suffix(".out"), "label")


def scikit_learn(learner: str, training: Path) -> Peer:
    """The same vectors and learner as Clotscan's model of that name."""
    script, model = python("peer_scikit_learn.py"), training.with_name(f"{learner}.pickle")
    run(Process([*script, "train", learner, training, model]))
    return Script("scikit-learn", [*script, "classify", model], 20_000)


def medspacy() -> Peer:
    """Target rules and ConText."""
    return Script("medspaCy", python("peer_medspacy.py"), 200)
