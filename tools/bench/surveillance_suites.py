"""The surveillance view of a large hospital: a day's import, and what each page waits for."""

import csv
import hashlib
import random
import shutil
import statistics
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import datetime, timedelta
from itertools import islice
from pathlib import Path

from harness import Bench, BenchError, Process, Words, print_table, run
from server_suites import CORES, Browser, serving
from worklist_suites import CODED_SHARE, CODES_PER_STAY, DAYS, FIRST_DAY, STAYS_PER_REPORT

PAGE_SECONDS = 0.3
IMPORT_SECONDS = 5.0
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
PAGES = [
    "overview",
    "overview?from=2022-01&origin=any",
    "overview?ward=W7&class=distal_dvt&origin=acquired",
    "episodes?origin=any",
    "episodes?from=2023-06&to=2023-06&origin=admitted&counts=true",
    "episodes?ward=W7&coding=missed",
    "episodes?origin=any&offset=5000",
    "stays",
    "stays?from=2023-06&to=2023-06&codes=vte",
    "stays?ward=W7&offset=500",
    "watch",
    "watch?ward=W7&sort=blood",
]

Row = tuple[datetime, str, list[object]]  # When the hospital has it, its table, and its cells.


def stay_rows(stay: int, stays: int, reports: list[dict[str, str]]) -> Iterator[Row]:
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


def import_tables(bench: Bench, workspace: Path, folder: Path) -> float:
    files = [folder / f"{name}.csv" for name in COLUMNS]
    return run(Process([bench.clotscan, "import", workspace, *files]), cores=CORES).seconds


def kept_hospital(bench: Bench, stays: int) -> Path:
    """A folder with the workspace and the day's files. It lasts until the schema changes."""
    here = Path(__file__)
    sources = [here, *sorted((here.parent.parent / "workspace" / "schema").iterdir())]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:8]
    prefix = f"bench-hospital-{bench.reports}-"
    kept = bench.folder.parent / f"{prefix}{digest}"
    if kept.exists():
        return kept
    for outdated in kept.parent.glob(f"{prefix}*"):
        shutil.rmtree(outdated)
    print(f"Making the hospital, which is kept in {kept}", file=sys.stderr)
    draft, archive = bench.folder / "hospital", bench.folder / "archive"
    write_hospital(bench, stays, archive, draft / "day")
    seconds = import_tables(bench, draft / "site.db", archive)
    print(f"Its first import took {seconds:.0f} s", file=sys.stderr)
    for recipe in ("blood", "warning"):
        words: Words = [bench.clotscan, "risk", "train", recipe, draft / "site.db", "--store"]
        run(Process(words))
    return draft.rename(kept)


def time_pages(bench: Bench, admin: Browser) -> dict[str, float]:
    episode = admin.call("episodes?origin=hospital_onset&counts=true&limit=1")["items"][0]
    patient = f"patients/{episode['patient']}"
    seconds = {
        f"`{path}`": statistics.median(admin.seconds(path) for _ in range(bench.repeats))
        for path in [*PAGES, patient, f"{patient}/risks"]
    }
    if (watch := admin.call("watch"))["pending"] or watch["counts"]["not_scored"] == watch["total"]:
        raise BenchError("the import did not score the patients in hospital")
    start = time.perf_counter()
    admin.call("patients/find", {"patient_id": episode["patient_id"]})
    seconds["`patients/find`"] = time.perf_counter() - start
    # Each label also sets the trainer to work, as it does in use.
    for path, label in {"overview": "no_vte", patient: "pe_only", "watch": "distal_dvt"}.items():
        admin.call(f"reports/{episode['report']}/labels", {"key": uuid.uuid4().hex, "label": label})
        seconds[f"`{path}`, first after a label"] = admin.seconds(path)
    return seconds


def surveillance(bench: Bench) -> None:
    """episodes, rates and risks in a workspace: a day's import, and each page's calls"""
    stays = max(int(bench.reports * STAYS_PER_REPORT), 1)
    kept = kept_hospital(bench, stays)
    workspace = bench.folder / "site.db"
    run(Process([bench.clotscan, "backup", kept / "site.db", "-o", workspace]))
    print("Timing the import and the pages", file=sys.stderr)
    figures = {"a day's import": (import_tables(bench, workspace, kept / "day"), IMPORT_SECONDS)}
    with serving(bench, workspace) as (admin, _):
        admin.wait_for_training()
        figures |= {page: (took, PAGE_SECONDS) for page, took in time_pages(bench, admin).items()}
    print_table(
        f"Surveillance: {bench.reports:,} reports, {stays:,} stays, {CORES} cores",
        [
            {
                "measure": measure,
                "ms": f"{took * 1000:,.0f}",
                "limit": f"{limit * 1000:,.0f}",
                "met": "yes" if took < limit else "no",
            }
            for measure, (took, limit) in figures.items()
        ],
    )
