"""Joins reports to their encounters and VTE codes in Polars. It reads no report's text."""

import sys

import polars as pl


def main() -> None:
    reports, diagnoses, encounters = (pl.scan_csv(path) for path in sys.argv[1:])
    codes = (
        diagnoses.filter(pl.col("code").str.contains(r"^(I26|I27\.82|I8[0-2])"))
        .group_by("encounter_id")
        .agg(pl.col("code").str.join(";"))
    )
    joined = (
        reports.drop("text")
        .join(encounters, on="encounter_id", how="left")
        .join(codes, on="encounter_id")
    )
    joined.collect().write_csv(sys.stdout.buffer)


if __name__ == "__main__":
    main()
