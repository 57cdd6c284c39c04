"""Writes the tables of a large hospital: its archive, and one more day."""

import csv
import random
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import datetime, timedelta
from itertools import islice
from pathlib import Path

from harness import Bench

STAYS_PER_REPORT = 0.3
CODES_PER_STAY = 12
CODED_SHARE = 0.65
DAYS = 1000
FIRST_DAY = datetime(2022, 1, 1)
WARDS = 30
MEASURED_STAYS = 3000  # The latest. They are those in hospital, and what the models learn from.
COLUMNS = {
    "reports": ["report_id", "patient_id", "encounter_id", "time", "modality", "text"],
    "stays": ["encounter_id", "patient_id", "admitted", "discharged", "ward", "age", "sex"],
    "codes": ["encounter_id", "code", "poa"],
    "measurements": ["encounter_id", "patient_id", "time", "name", "value", "unit"],
}
# Each has its usual value, its unit, and the hours from one to the next.
TESTS = {
    "heart rate": (80, "/min", 6),
    "respiratory rate": (17, "/min", 6),
    "systolic blood pressure": (125, "mmHg", 6),
    "diastolic blood pressure": (75, "mmHg", 6),
    "hemoglobin": (13, "g/dL", 24),
    "hematocrit": (39, "%", 24),
    "platelets": (250, "10^9/L", 24),
    "WBC": (8, "10^9/L", 24),
    "MCV": (90, "fL", 24),
    "creatinine": (1, "mg/dL", 24),
}

Entry = tuple[datetime, str, list[object]]  # When the hospital has it, its table, and its cells.


def stay_rows(stay: int, stays: int, reports: list[dict[str, str]]) -> Iterator[Entry]:
    """A stay of five days. A fifth of its reports name only their patient and time."""
    draw = random.Random(stay)
    encounter, patient = f"E{stay}", f"P{draw.randrange(stays // 2 + 1)}"
    start = FIRST_DAY + timedelta(minutes=stay * DAYS * 24 * 60 // stays)
    end = start + timedelta(days=5)
    details = [f"W{draw.randrange(WARDS)}", draw.randrange(18, 95), draw.choice("FM")]
    yield start, "stays", [encounter, patient, start, "", *details]
    yield end, "stays", [encounter, patient, start, end, *details]
    codes = [f"K{draw.randrange(200, 900)}" for _ in range(CODES_PER_STAY)]
    for report in reports:
        taken = start + timedelta(hours=draw.randrange(100))
        ids = [report["report_id"], patient, encounter if draw.random() < 0.8 else ""]
        yield taken, "reports", [*ids, taken, report["modality"], report["text"]]
        if report["label"] != "no_vte" and draw.random() < CODED_SHARE:
            codes.append("I26.99" if report["label"].startswith("pe") else "I82.409")
    for code in codes:
        yield end, "codes", [encounter, code, draw.choice("YYN")]
    for name, (usual, unit, step) in TESTS.items() if stay >= stays - MEASURED_STAYS else []:
        for hour in range(1, 5 * 24, step):
            taken, value = start + timedelta(hours=hour), round(usual * draw.gauss(1, 0.08), 2)
            yield taken, "measurements", [encounter, patient, taken, name, value, unit]


def write_hospital(bench: Bench, stays: int, archive: Path, day: Path) -> None:
    """What the hospital has after DAYS days goes into `archive`, and the next day's into `day`."""
    total = stays + stays // DAYS + 1
    tonight = FIRST_DAY + timedelta(days=DAYS)
    with ExitStack() as files:
        writers = {}
        for folder in (archive, day):
            folder.mkdir(parents=True)
            for name, columns in COLUMNS.items():
                file = files.enter_context((folder / f"{name}.csv").open("w", newline=""))
                writers[folder, name] = csv.writer(file)
                writers[folder, name].writerow(columns)
        generated = bench.generate("clots", int(total / STAYS_PER_REPORT))
        reports = csv.DictReader(files.enter_context(generated.open(newline="")))
        for stay in range(total):
            count = int((stay + 1) / STAYS_PER_REPORT) - int(stay / STAYS_PER_REPORT)
            for known, name, cells in stay_rows(stay, stays, list(islice(reports, count))):
                if known < tonight + timedelta(days=1):
                    writers[archive if known < tonight else day, name].writerow(cells)
