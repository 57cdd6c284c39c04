"""Invented stays, and the early-warning features of docs/early-warning.md built by Polars."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

CARRY_HOURS = 24
CLOCK = "%Y-%m-%d %H:%M:%S"


@dataclass(frozen=True)
class Kind:
    name: str
    unit: str
    low: float
    high: float
    decimals: int = 0


# A lab's ends are its usual range in corpora/clinical/measurement_kinds.txt.
VITALS = [
    Kind("heart_rate", "bpm", 60, 100),
    Kind("respiratory_rate", "/min", 12, 20),
    Kind("systolic_pressure", "mmHg", 100, 140),
    Kind("diastolic_pressure", "mmHg", 60, 90),
    Kind("mean_pressure", "mmHg", 70, 100),
    Kind("oxygen_saturation", "%", 93, 96),
    Kind("temperature", "C", 36.2, 37.6, 1),
]
LABS = [
    Kind("haemoglobin", "g/dL", 12, 17, 1),
    Kind("haematocrit", "%", 36, 50, 1),
    Kind("platelets", "10^9/L", 150, 400),
    Kind("white_cells", "10^9/L", 4, 11, 1),
    Kind("inr", "ratio", 0.8, 1.2, 2),
    Kind("aptt", "s", 25, 35, 1),
    Kind("sodium", "mmol/L", 135, 145),
    Kind("potassium", "mmol/L", 3.5, 5.1, 1),
    Kind("bicarbonate", "mmol/L", 22, 29),
    Kind("creatinine", "mg/dL", 0.6, 1.3, 2),
    Kind("urea_nitrogen", "mg/dL", 7, 20),
    Kind("glucose", "mg/dL", 70, 140),
]


def chart(stays: pl.DataFrame, kinds: list[Kind], every: int, seed: int) -> pl.DataFrame:
    """Each kind about every so many hours for two days, with one value in ten not taken."""
    rng = np.random.default_rng([seed, every])
    rounds = stays.join(pl.DataFrame({"hour": range(0, 48, every)}), how="cross")
    minutes = pl.col("hour") * 60 + pl.Series(rng.integers(0, 60, len(rounds)))
    rounds = rounds.select("encounter_id", time=pl.col("admitted") + pl.duration(minutes=minutes))
    parts = []
    for kind in kinds:
        margin = (kind.high - kind.low) / 5
        values = rng.uniform(kind.low - margin, kind.high + margin, len(rounds))
        rows = rounds.with_columns(
            name=pl.lit(kind.name),
            value=pl.Series(values.round(kind.decimals)),
            unit=pl.lit(kind.unit),
        )
        parts.append(rows.filter(rng.random(len(rounds)) < 0.9))
    return pl.concat(parts)


def invent(count: str, encounters: str, measurements: str) -> None:
    rng = np.random.default_rng(1)
    size = int(count)
    minutes = pl.Series(rng.integers(0, 525_600, size))
    stays = pl.DataFrame({"encounter_id": np.arange(size) + 20_000_000}).with_columns(
        admitted=pl.datetime(2024, 1, 1) + pl.duration(minutes=minutes),
        age=pl.Series(rng.integers(18, 95, size)),
        dvt=pl.Series(rng.random(size) < 0.02).cast(pl.Int8),
    )
    stays.write_csv(encounters, datetime_format=CLOCK)
    with Path(measurements).open("wb") as out:
        for index, part in enumerate(stays.iter_slices(5_000)):
            rows = pl.concat([chart(part, VITALS, 1, index), chart(part, LABS, 6, index)])
            rows = rows.sort("encounter_id", "time", maintain_order=True)
            rows.write_csv(out, include_header=index == 0, datetime_format=CLOCK)


def columns_of(kind: Kind) -> list[pl.Expr]:
    now, before, earlier = (pl.col(f"{hour}_{kind.name}") for hour in range(3))
    columns = [
        now.alias(kind.name),
        before.alias(f"{kind.name}_1h_ago"),
        earlier.alias(f"{kind.name}_2h_ago"),
        (now - before).alias(f"{kind.name}_change"),
        (before - earlier).alias(f"{kind.name}_change_1h_ago"),
    ]
    if kind in LABS:
        abnormal = ~now.is_between(kind.low, kind.high)
        columns.append(abnormal.cast(pl.Int8).alias(f"{kind.name}_abnormal"))
    return columns


def build(encounters: str, measurements: str, at: str, output: str) -> None:
    """It is spared Clotscan's work on names, units, impossible values and the order of rows."""
    names = [kind.name for kind in VITALS + LABS]
    stays = pl.scan_csv(encounters).with_columns(
        at=pl.col("admitted").str.to_datetime(CLOCK) + pl.duration(hours=int(at))
    )
    ago, value = pl.col("ago"), pl.col("value")
    hourly = (
        pl.scan_csv(measurements, schema_overrides={"name": pl.Enum(names), "value": pl.Float32})
        .select("encounter_id", "name", "value", pl.col("time").str.to_datetime(CLOCK))
        .join(stays.select("encounter_id", "at"), on="encounter_id", maintain_order="left")
        .with_columns(ago=(pl.col("at") - pl.col("time")).dt.total_minutes().cast(pl.Int32))
        .filter(ago.is_between(0, (CARRY_HOURS + 2) * 60, closed="left"))
        .group_by("encounter_id", "name")
        .agg(
            pl.when(ago.is_between(hour * 60, (hour + CARRY_HOURS) * 60, closed="left"))
            .then(value)
            .last(ignore_nulls=True)
            .alias(str(hour))
            for hour in range(3)
        )
        .collect(engine="streaming")
        .pivot("name", index="encounter_id", values=["0", "1", "2"])
    )
    columns = [column for kind in VITALS + LABS for column in columns_of(kind)]
    features = stays.join(hourly.lazy(), on="encounter_id", maintain_order="left")
    features.select("encounter_id", "dvt", "age", *columns).sink_csv(output)


def compare(ours: str, theirs: str) -> None:
    expected = pl.read_csv(theirs, infer_schema_length=None).cast(pl.Float64)
    found = pl.read_csv(ours, infer_schema_length=None).drop("patient_id", "time", "horizon")
    if sorted(found.columns) != sorted(expected.columns) or len(found) != len(expected):
        sys.exit("the two feature tables differ in shape")
    for column in expected.iter_columns():
        values = found[column.name].cast(pl.Float64).to_numpy()
        if not np.allclose(values, column.to_numpy(), rtol=0, atol=1e-3, equal_nan=True):
            sys.exit(f"the two feature tables differ in {column.name}")


if __name__ == "__main__":
    JOBS: dict[str, Callable[..., None]] = {"invent": invent, "build": build, "compare": compare}
    JOBS[sys.argv[1]](*sys.argv[2:])
