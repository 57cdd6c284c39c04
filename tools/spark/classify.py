"""Runs `clotscan classify` on each partition of a Parquet table, and writes its rows as Parquet.

spark-submit classify.py INPUT OUTPUT [--program FILE] [OPTION...]
"""

import argparse
import io
import subprocess
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import IO

import pyarrow as pa
import pyarrow.json
import pyarrow.parquet
from pyspark import TaskContext
from pyspark.sql import Column, DataFrame, SparkSession, types
from pyspark.sql import functions as sql
from pyspark.sql.pandas.types import from_arrow_schema

BATCH_ROWS = 2048  # Of reports, on their way to the program.
BATCH_BYTES = 4 << 20  # Of answers, on their way back.


def as_cell(field: types.StructField) -> Column:
    """A column in a form that JSON carries unchanged."""
    column = sql.col("`" + field.name.replace("`", "``") + "`")
    text = column.cast("string")
    match field.dataType:
        case types.StringType() | types.BinaryType():
            # Spark's JSON would put U+FFFD in the place of what it cannot read.
            refusal = sql.raise_error(sql.lit(f'"{field.name}" is not UTF-8; export it again'))
            column = sql.when(~sql.is_valid_utf8(text), refusal).otherwise(text)
        case types.FloatType() | types.DoubleType():
            # pandas keeps IDs as reals once one is missing, and Spark would write 1.2345678E7.
            whole = sql.when(column % 1 == 0, column.try_cast("bigint").cast("string"))
            column = sql.when(~sql.isnan(column), sql.coalesce(whole, text))
        case types.AtomicType():
            column = text
    return column.alias(field.name)


def as_json_lines(table: DataFrame) -> DataFrame:
    row = sql.struct(*map(as_cell, table.schema.fields))
    line = sql.concat(sql.to_json(row, {"ignoreNullFields": "false"}), sql.lit("\n"))
    return table.select(line.cast("binary").alias("line"))


def check_exit(status: int, messages: bytes) -> None:
    if status != 0:
        raise RuntimeError(f"clotscan ended with {status}: {messages.decode(errors='replace')}")


def find_schema(command: list[str], blank_line: bytes) -> pa.Schema:
    """Asks the program which columns it writes. A wrong option or model fails here."""
    run = subprocess.run([*command, "--format", "parquet"], input=blank_line, capture_output=True)
    check_exit(run.returncode, run.stderr)
    return pyarrow.parquet.read_schema(pa.BufferReader(run.stdout))


def feed(batches: Iterable[pa.RecordBatch], pipe: IO[bytes]) -> int:
    """Writes the lines, closes the pipe and returns their number."""
    rows = 0
    # The program has ended early, and its own message will say why.
    with suppress(BrokenPipeError), pipe:
        for batch in batches:
            rows += batch.num_rows
            pipe.write(b"".join(batch.column(0).to_pylist()))
    return rows


def read_answers(pipe: IO[bytes], schema: pa.Schema) -> Iterator[pa.RecordBatch]:
    known = pyarrow.json.ParseOptions(explicit_schema=schema, unexpected_field_behavior="ignore")
    # A last line with no end is from a program that died, which its exit status will show.
    while lines := (pipe.read(BATCH_BYTES) + pipe.readline()).rpartition(b"\n")[0]:
        whole = pyarrow.json.ReadOptions(use_threads=False, block_size=len(lines) + 1)
        yield from pyarrow.json.read_json(io.BytesIO(lines), whole, known).to_batches()


def classify_partition(
    command: list[str], schema: pa.Schema, batches: Iterator[pa.RecordBatch]
) -> Iterator[pa.RecordBatch]:
    """Streams one partition through one process, so that the model is loaded once."""
    first = next(batches, None)
    if first is None:
        return
    command = [*command, "--format", "jsonl", "--threads", str(TaskContext.get().cpus())]
    pipe = subprocess.PIPE
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as program,
        ThreadPoolExecutor() as threads,
    ):
        assert program.stdin and program.stdout and program.stderr
        fed = threads.submit(feed, chain([first], batches), program.stdin)
        messages = threads.submit(program.stderr.read)
        rows = 0
        try:
            for answers in read_answers(program.stdout, schema):
                rows += answers.num_rows
                yield answers
            check_exit(program.wait(), messages.result())
        finally:
            # A cancelled task must not leave the threads waiting on their pipes.
            program.kill()
    if rows != fed.result():
        raise RuntimeError(
            f"{fed.result()} rows gave {rows} reports; a partition may cut a report that spans "
            "rows, so join each report's lines first"
        )
    # The counts and the versions, for the executor's log.
    sys.stderr.buffer.write(messages.result())
    sys.stderr.flush()


def classify(table: DataFrame, command: list[str]) -> DataFrame:
    spark = table.sparkSession
    blank = spark.range(1).select(*(sql.lit(None).cast("string").alias(c) for c in table.columns))
    blank_line = bytes(as_json_lines(blank).collect()[0][0])
    # In a task, because only the executors need have the program.
    task = spark.sparkContext.parallelize([blank_line], 1)
    schema = task.map(partial(find_schema, command)).collect()[0]
    return as_json_lines(table).mapInArrow(
        partial(classify_partition, command, schema), from_arrow_schema(schema)
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Classifies Parquet reports on Spark.",
        epilog="Any other option, such as --model FILE, goes to `clotscan classify`.",
        allow_abbrev=False,
    )
    parser.add_argument("input", help="a Parquet file, or a folder of them")
    parser.add_argument("output", help="a folder that does not exist yet")
    parser.add_argument("--program", default="clotscan", help="its path on the executors")
    parser.add_argument("--id-column", default="report_id", help="default: %(default)s")
    arguments, options = parser.parse_known_args()
    # Without IDs, each partition would number its reports from 1.
    if arguments.id_column == "none":
        parser.error("the reports need IDs; name their column with --id-column")
    command = [arguments.program, "classify", "-", "-o", "-", "--id-column", arguments.id_column]

    spark = (
        SparkSession.builder.appName("clotscan classify")
        .config("spark.hadoop.fs.permissions.umask-mode", "077")
        .config("spark.sql.execution.arrow.maxRecordsPerBatch", BATCH_ROWS)
        .config("spark.sql.session.timeZone", "UTC")
        .getOrCreate()
    )
    # Otherwise one file would say which columns there are, and others could lose a section.
    reports = spark.read.parquet(arguments.input, mergeSchema=True)
    classify(reports, command + options).write.parquet(arguments.output)


if __name__ == "__main__":
    main()
