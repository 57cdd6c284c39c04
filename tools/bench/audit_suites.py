"""The suite that times `clotscan audit`, from CSV files to a CSV file."""

import csv
import json
import random
from pathlib import Path

from harness import CORES, Bench, BenchError, Process, Words
from report_files import read_labelled
from results import Row, Rows

CODES_PER_STAY = 10
USUAL_CODES = ["I10", "E11.9", "J18.9", "N17.9", "I48.91", "E78.5", "K21.9", "D64.9", "Z79.01"]
CLOT_CODES = {
    "pe_only": "I26.99",
    "pe_and_dvt": "I26.99",
    "proximal_dvt": "I82.409",
    "distal_dvt": "I82.4Z9",
    "thrombophlebitis": "I82.819",
    "other_dvt": "I82.890",
}


def day(stay: int) -> str:
    return f"2024-{stay % 12 + 1:02}-{stay % 28 + 1:02}"


def write_hospital(generated: Path, folder: Path) -> int:
    """One stay for each report. Returns the number of positive ones, 65% of which are coded."""
    rng = random.Random(1)
    positives = 0
    with (
        (folder / "reports.csv").open("w", newline="", encoding="utf-8") as reports,
        (folder / "encounters.csv").open("w") as encounters,
        (folder / "diagnoses.csv").open("w") as diagnoses,
    ):
        writer = csv.writer(reports)
        writer.writerow(["report_id", "patient_id", "encounter_id", "time", "modality", "text"])
        encounters.write("encounter_id,patient_id,admitted,discharged,setting\n")
        diagnoses.write("encounter_id,patient_id,code,poa\n")
        count = 0
        for stay, (text, label) in enumerate(read_labelled(generated)):
            writer.writerow([stay, f"P{stay // 3}", f"E{stay}", f"{day(stay)} 12:00", "CT", text])
            encounters.write(f"E{stay},P{stay // 3},{day(stay)} 08:00,{day(stay)},inpatient\n")
            positives += label in CLOT_CODES
            code = CLOT_CODES.get(label, "R06.02") if rng.random() < 0.65 else "R07.9"
            diagnoses.write(f"E{stay},P{stay // 3},{code},Y\n")
            count += 1
        # The rows of a stay are far apart, which is the slower case.
        for code in USUAL_CODES[: CODES_PER_STAY - 1]:
            rare = code.startswith("Z")
            diagnoses.writelines(
                f"E{stay},P{stay // 3},{'Z87.891' if rare and stay % 10 else code},Y\n"
                for stay in range(count)
            )
    return positives


def whole_hospital(bench: Bench) -> Rows:
    """`audit` of five times --reports reports, against ten diagnosis rows for each"""
    count = 5 * bench.reports
    generated = bench.generate("clots", count)
    positives = write_hospital(generated, bench.folder)
    generated.unlink()
    tables = {name: bench.folder / f"{name}.csv" for name in ("reports", "diagnoses", "encounters")}
    summary = bench.folder / "summary.json"
    options: Words = [word for name, path in tables.items() for word in (f"--{name}", path)]
    audit: Words = [bench.clotscan, "audit", *options, "--threads", CORES, "--summary", summary]
    timing = bench.once().time("Clotscan", [Process(audit, bench.folder / "list.csv")], CORES)
    found = json.loads(summary.read_text())["capture"]["positive"]
    if abs(found - positives) > 0.02 * positives:
        raise BenchError(f"the audit found {found} positive stays, and there are {positives}")
    yield Row(f"`audit` {count:,} reports against {count * CODES_PER_STAY:,} codes", CORES, timing)
