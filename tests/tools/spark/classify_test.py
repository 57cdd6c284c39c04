"""The Spark job against one process, on a local Spark with two workers."""

import os
import runpy
import subprocess
import sys
import tempfile
import unittest
from datetime import datetime
from pathlib import Path
from typing import Any
from unittest import mock

import pyarrow as pa
import pyarrow.parquet as parquet

JOB = Path(__file__).parents[3] / "tools/spark/classify.py"
PROGRAM = os.environ["CLOTSCAN_PROGRAM"]
SCRATCH = tempfile.TemporaryDirectory()
FOLDER = Path(SCRATCH.name)

AWKWARD = [
    'IMPRESSION:\r\nAcute "saddle" pulmonary embolism,\n\tboth sides \\n {"a": [',
    "=1+1. Acute thrombus in the left popliteal vein.",
    "'=Acute thrombus in the right femoral vein\u2028\x00\x1b \U0001f9b5",
    "좌측 슬와정맥에 급성 혈전이 있음.",
    "No pulmonary embolism. " * 50_000 + "Acute thrombus in the left peroneal vein.",
    "null",
    " ",
    "",
    None,
]


def clotscan(*arguments: str | Path) -> None:
    subprocess.run([PROGRAM, *arguments], check=True, capture_output=True)


def run_job(*arguments: str | Path, program: str | Path = PROGRAM) -> None:
    with mock.patch.object(sys, "argv", [str(JOB), *map(str, arguments), f"--program={program}"]):
        runpy.run_path(str(JOB), run_name="__main__")


def setUpModule() -> None:
    # Each task gets two tries. Spark is quiet, because some are meant to fail.
    os.environ["PYSPARK_SUBMIT_ARGS"] = (
        "--master local[2,2] --conf spark.ui.enabled=false --conf spark.log.level=OFF "
        "--conf spark.driver.host=127.0.0.1 --conf spark.ui.showConsoleProgress=false "
        "--conf spark.sql.files.maxPartitionBytes=1m "
        "--driver-java-options -XX:TieredStopAtLevel=1 pyspark-shell"
    )
    clotscan("generate", "2000", "-o", FOLDER / "generated.parquet")


class Job(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(dir=FOLDER))
        self.input = self.folder / "reports"
        self.output = self.folder / "classes"
        self.input.mkdir()

    def write(self, *parts: pa.Table) -> None:
        for number, part in enumerate(parts):
            parquet.write_table(part, self.input / f"{number}.parquet")

    def write_archive(self) -> None:
        texts = parquet.read_table(FOLDER / "generated.parquet")["text"].to_pylist() + AWKWARD
        rows = range(len(texts))
        table = pa.table(
            {
                "report_id": [f"{row:05}" for row in rows],
                "text": texts,
                "MRN": [[12345678.0, None, float("nan"), 0.5][row % 4] for row in rows],
                "hadm_id": list(rows),
                "time": [datetime(2024, 1, 2, 3, 4, row % 60) for row in rows],
                "Ward.`name`": [AWKWARD[row % 4] for row in rows],
            }
        )
        self.write(table[:1000], table[1000:], table[:0])

    def assert_as_one_process(self, *options: str | Path, program: str | Path = PROGRAM) -> None:
        run_job(self.input, self.output, *options, program=program)
        clotscan("classify", *self.input.iterdir(), *options, "-o", self.folder / "one.parquet")
        found, expected = (
            parquet.read_table(path).sort_by("report_id").to_pylist()
            for path in (self.output, self.folder / "one.parquet")
        )
        self.assertEqual(len(found), 2000 + len(AWKWARD))
        for row, expected_row in zip(found, expected, strict=True):
            self.assertEqual(row, expected_row)
        self.assertGreaterEqual(len(list(self.output.glob("part-*"))), 2)

    def assert_survives(self, victim: str) -> None:
        """The first task kills `victim` in the middle of a row of its answers."""
        wrapper = self.folder / "wrapper"
        wrapper.write_text(f"""#!/usr/bin/env bash
            if [[ $* == *jsonl* ]] && mkdir {self.folder}/chosen 2>/dev/null; then
              exec > >(head -c 50000; kill -KILL {victim} && touch {self.folder}/killed)
            fi
            exec {PROGRAM} "$@"
        """)
        wrapper.chmod(0o700)
        self.write_archive()
        self.assert_as_one_process(program=wrapper)
        self.assertTrue((self.folder / "killed").exists())

    def assert_refused(self, reason: str, columns: dict[str, Any], *options: str) -> None:
        self.write(pa.table(columns))
        with self.assertRaisesRegex(Exception, reason) as caught:
            run_job(self.input, self.output, *options)
        self.assertNotIn("Embolus", str(caught.exception))
        self.assertEqual([path for path in self.output.rglob("*") if path.is_file()], [])

    def test_the_reader_gives_the_rows_of_one_process_to_the_owner_alone(self) -> None:
        self.write_archive()
        self.assert_as_one_process("--keep-columns", "Ward.`name`")
        for path in [self.output, *self.output.iterdir()]:
            self.assertEqual(path.stat().st_mode & 0o077, 0, path)

    def test_a_model_gives_the_rows_of_one_process(self) -> None:
        model = self.folder / "site.model"
        clotscan("train", FOLDER / "generated.parquet", "-o", model)
        self.write_archive()
        self.assert_as_one_process("--model", model)

    def test_a_killed_worker_loses_and_repeats_no_row(self) -> None:
        self.assert_survives("$PPID")

    def test_a_killed_program_loses_and_repeats_no_row(self) -> None:
        self.assert_survives("$$")

    def test_a_missing_model_fails_with_the_programs_message(self) -> None:
        columns = {"report_id": ["1"], "text": ["Embolus"]}
        self.assert_refused("ended with 1: .*absent.model", columns, "--model", "absent.model")

    def test_reports_without_ids_are_refused(self) -> None:
        self.assert_refused("--id-column", {"text": ["Embolus"]})

    def test_reports_that_span_rows_are_refused(self) -> None:
        columns = {"report_id": ["1", "1"], "line": [1, 2], "text": ["Embolus in the", "lung"]}
        self.assert_refused("2 rows gave 1 reports", columns)

    def test_text_that_is_not_utf8_is_refused(self) -> None:
        self.assert_refused("not UTF-8", {"report_id": ["1"], "text": [b"Embolus \xff"]})


if __name__ == "__main__":
    with SCRATCH:
        unittest.main(warnings="ignore")
