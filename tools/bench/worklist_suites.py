"""The coding audit in a workspace: the first import, a day's import, and a coder's pages."""

import csv
import random
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import datetime, timedelta
from itertools import islice
from pathlib import Path

from harness import Bench, Process, print_table, run
from server_suites import CORES, Browser, serving

STAYS_PER_REPORT = 0.3
CODES_PER_STAY = 12
CODED_SHARE = 0.65
DAYS = 1000
FIRST_DAY = datetime(2022, 1, 1)
COLUMNS = {
    "reports": ["report_id", "patient_id", "encounter_id", "time", "modality", "text"],
    "stays": ["encounter_id", "patient_id", "admitted", "discharged"],
    "codes": ["encounter_id", "code", "poa"],
}
LISTS = [
    "status=needs_look&outcome=open",
    "",
    "status=missed&class=distal_dvt",
    "month=2023-06",
    "outcome=queried",
    "offset=5000",
]


def write_stays(folder: Path, reports: Iterator[dict[str, str]], stays: range, total: int) -> None:
    """Each stay takes the next few reports. A fifth name only their patient and time."""
    folder.mkdir()
    draw = random.Random(stays.start)
    with ExitStack() as files:
        writers = {
            name: csv.writer(files.enter_context((folder / f"{name}.csv").open("w", newline="")))
            for name in COLUMNS
        }
        for name, writer in writers.items():
            writer.writerow(COLUMNS[name])
        for stay in stays:
            encounter, patient = f"E{stay}", f"P{draw.randrange(total // 2 + 1)}"
            start = FIRST_DAY + timedelta(minutes=stay * DAYS * 24 * 60 // total)
            writers["stays"].writerow([encounter, patient, start, start + timedelta(days=5)])
            codes = [f"K{draw.randrange(200, 900)}" for _ in range(CODES_PER_STAY)]
            count = int((stay + 1) / STAYS_PER_REPORT) - int(stay / STAYS_PER_REPORT)
            for report in islice(reports, count):
                named = encounter if draw.random() < 0.8 else ""
                taken = start + timedelta(hours=draw.randrange(100))
                cells = [report["report_id"], patient, named, taken, report["modality"]]
                writers["reports"].writerow([*cells, report["text"]])
                if report["label"] != "no_vte" and draw.random() < CODED_SHARE:
                    codes.append("I26.99" if report["label"].startswith("pe") else "I82.409")
            writers["codes"].writerows([encounter, code, "Y"] for code in codes)


def time_import(bench: Bench, workspace: Path, folder: Path) -> str:
    files = [folder / f"{name}.csv" for name in COLUMNS]
    timing = run(Process([bench.clotscan, "import", workspace, *files]), cores=CORES)
    return f"{timing.seconds:.1f} s, {timing.peak_megabytes:.0f} MB"


def time_pages(bench: Bench, coder: Browser) -> dict[str, float]:
    first = coder.call(f"audit/cases?{LISTS[0]}&limit=1")["items"][0]
    case = f"audit/cases/{first['id']}"
    paths = ["audit/totals", f"{case}?{LISTS[0]}", *(f"audit/cases?limit=25&{q}" for q in LISTS)]
    seconds = {
        f"`{path}`": statistics.median(coder.seconds(path) for _ in range(bench.repeats))
        for path in paths
    }
    start = time.perf_counter()
    entry = {"outcome": "confirmed", "revision": first["revision"]}
    coder.call(f"{case}/decisions?{LISTS[0]}", entry)
    return {**seconds, "a decision": time.perf_counter() - start}


def worklist(bench: Bench) -> None:
    """the audit in a workspace: imports of stays and codes, and the coder's pages"""
    stays = max(int(bench.reports * STAYS_PER_REPORT), 1)
    new_stays = stays // DAYS + 1
    archive, day = bench.folder / "archive", bench.folder / "day"
    generated = bench.generate("clots", int((stays + new_stays) / STAYS_PER_REPORT))
    with generated.open(newline="") as source:
        reports = csv.DictReader(source)
        write_stays(archive, reports, range(stays), stays)
        write_stays(day, reports, range(stays, stays + new_stays), stays)

    workspace = bench.folder / "site.db"
    print("Timing the imports and the pages", file=sys.stderr)
    figures = {
        "first import": time_import(bench, workspace, archive),
        f"a day's import ({new_stays:,} stays)": time_import(bench, workspace, day),
    }
    with serving(bench, workspace) as (admin, _):
        admin.wait_for_training()
        pages = time_pages(bench, admin)
    figures |= {page: f"{seconds * 1000:.0f} ms" for page, seconds in pages.items()}
    print_table(
        f"The audit's worklist: {bench.reports:,} reports, {stays:,} stays, {CORES} cores",
        [{"measure": measure, "result": result} for measure, result in figures.items()],
    )
