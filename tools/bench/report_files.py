"""Reads and writes the CSV files of reports that the suites and the peers pass around."""

import csv
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

csv.field_size_limit(sys.maxsize)


def read_column(path: Path, column: str) -> Iterator[str]:
    with path.open(newline="", encoding="utf-8-sig") as file:
        rows = csv.reader(file)
        place = next(rows, []).index(column)
        yield from (row[place] for row in rows if row)


def write_column(path: Path, column: str, cells: Iterable[str]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["report_id", column])
        writer.writerows(enumerate(cells, 1))


def write_labelled(path: Path, rows: Iterable[tuple[str, str]]) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("text", "label"), *rows])
    return path
