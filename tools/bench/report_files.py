"""Reads and writes the files of reports that the suites and the peers pass around."""

import csv
import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

csv.field_size_limit(sys.maxsize)


def read_column(path: Path, column: str) -> Iterator[str]:
    """Of CSV or JSON Lines."""
    with path.open(newline="", encoding="utf-8-sig") as file:
        if path.suffix == ".jsonl":
            yield from (json.loads(line)[column] for line in file)
            return
        rows = csv.reader(file)
        place = next(rows, []).index(column)
        yield from (row[place] for row in rows if row)


def read_labelled(path: Path) -> Iterator[tuple[str, str]]:
    return zip(read_column(path, "text"), read_column(path, "label"), strict=True)


def has_labels(path: Path) -> bool:
    with path.open(newline="", encoding="utf-8-sig") as file:
        return "label" in next(csv.reader(file))


def write_column(path: Path, column: str, cells: Iterable[str]) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["report_id", column])
        writer.writerows(enumerate(cells, 1))
    return path


def write_labelled(path: Path, rows: Iterable[tuple[str, str]]) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["text", "label"])
        writer.writerows(rows)
    return path
