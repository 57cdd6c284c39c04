"""A large hospital's workspace: its imports, and what the pages of its nurse and coder wait for."""

import time
import uuid
from pathlib import Path

from harness import CORES, Bench, BenchError, Process, run
from hospital_tables import COLUMNS, STAYS_PER_REPORT, write_hospital
from results import Row, Rows, Timing
from server_suites import Browser, peak_megabytes, serving

OPEN_CASES = "status=needs_look&outcome=open"
CASE_FILTERS = [
    OPEN_CASES,
    "",
    "status=missed&class=distal_dvt",
    "month=2023-06",
    "outcome=queried",
    "offset=5000",
]
PAGES = {
    "the overview": [
        "overview",
        "overview?from=2022-01&origin=any",
        "overview?ward=W7&class=distal_dvt&origin=acquired",
    ],
    "lists of episodes and stays": [
        "episodes?origin=any",
        "episodes?from=2023-06&to=2023-06&origin=admitted&counts=true",
        "episodes?ward=W7&coding=missed",
        "episodes?origin=any&offset=5000",
        "stays",
        "stays?from=2023-06&to=2023-06&codes=vte",
        "stays?ward=W7&offset=500",
    ],
    "the watch list": ["watch", "watch?ward=W7&sort=blood"],
}


def import_tables(bench: Bench, workspace: Path, folder: Path) -> Timing:
    files = [folder / f"{name}.csv" for name in COLUMNS]
    return run(Process([bench.clotscan, "import", workspace, *files]))


def time_pages(bench: Bench, admin: Browser) -> dict[str, float]:
    if (watch := admin.call("watch"))["pending"] or watch["counts"]["not_scored"] == watch["total"]:
        raise BenchError("the import did not score the patients in hospital")
    episode = admin.call("episodes?origin=hospital_onset&counts=true&limit=1")["items"][0]
    patient = f"patients/{episode['patient']}"
    case = admin.call(f"audit/cases?{OPEN_CASES}&limit=1")["items"][0]
    lists = [f"audit/cases?limit=25&{query}" for query in CASE_FILTERS]
    pages = PAGES | {
        "a patient": [patient, f"{patient}/risks"],
        "the coder's worklist": ["audit/totals", f"audit/cases/{case['id']}?{OPEN_CASES}", *lists],
    }
    seconds = {page: admin.slowest(paths, bench.repeats) for page, paths in pages.items()}

    start = time.perf_counter()
    entry = {"outcome": "confirmed", "revision": case["revision"]}
    admin.call(f"audit/cases/{case['id']}/decisions?{OPEN_CASES}", entry)
    seconds["a coder's decision"] = time.perf_counter() - start

    # Each label also sets the trainer to work, as it does in use.
    waits = []
    for path, label in {"overview": "no_vte", patient: "pe_only", "watch": "distal_dvt"}.items():
        admin.call(f"reports/{episode['report']}/labels", {"key": uuid.uuid4().hex, "label": label})
        waits.append(admin.seconds(path))
    return seconds | {"the slowest page just after a label": max(waits)}


def surveillance(bench: Bench) -> Rows:
    """a hospital of five times --reports reports: its imports, and each page's calls"""
    reports = 5 * bench.reports
    stays = max(int(reports * STAYS_PER_REPORT), 1)
    workspace, archive, day = (bench.folder / name for name in ("site.db", "archive", "day"))
    write_hospital(bench, stays, archive, day)
    job = f"`import` a hospital of {reports:,} reports and {stays:,} stays"
    yield Row(job, CORES, import_tables(bench, workspace, archive))
    for recipe in ("blood", "warning"):
        timing = run(Process([bench.clotscan, "risk", "train", recipe, workspace, "--store"]))
        yield Row(f"`risk train {recipe}` on it", CORES, timing)
    yield Row("`import` its next day", CORES, import_tables(bench, workspace, day))
    with serving(bench, workspace) as (admin, process):
        admin.wait_for_training()
        seconds = time_pages(bench, admin)
        peak = peak_megabytes(process)
    for page, taken in seconds.items():
        yield Row(f"`serve` it: {page}", CORES, Timing(taken, peak))
