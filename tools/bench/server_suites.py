"""The labelling app under load: an import, and then a team that labels while the model trains."""

import csv
import json
import os
import signal
import statistics
import time
import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from subprocess import PIPE, Popen
from typing import Any
from urllib.parse import urlsplit

from harness import CORES, Bench, BenchError, Process, run
from results import Row, Rows, Timing

ANNOTATORS = 10
LABELS_EACH = 100
# A person takes about 12 seconds over a report, so this team is 48 times as fast as a real one.
PAUSE_SECONDS = 0.25
LONGEST_WAIT_SECONDS = 600
PASSWORD = uuid.uuid4().hex
SEARCHES = [
    "",
    "q=the",
    "q=thromb",
    "q=left+popliteal+thrombus",
    "q=%22pulmonary+embolism%22",
    "q=no&class=no_vte",
    "q=vein&class=distal_dvt",
    "flag=review",
    "flag=unlabelled&offset=10000",
    "q=vein&from=2000-01-01&to=2100-01-01",
]


class Browser:
    def __init__(self, port: int) -> None:
        self.port = port
        self.connection = HTTPConnection("127.0.0.1", port, timeout=LONGEST_WAIT_SECONDS)
        self.headers = {"Content-Type": "application/json"}
        self.last_call = 0.0

    def call(self, path: str, body: dict[str, Any] | None = None) -> Any:
        # The server closes a connection that has been idle for five seconds.
        if time.monotonic() - self.last_call > 2:
            self.connection.close()
        sent = None if body is None else json.dumps(body).encode()
        self.connection.request("POST" if sent else "GET", f"/api/{path}", sent, self.headers)
        reply = self.connection.getresponse()
        value = json.load(reply)
        self.last_call = time.monotonic()
        if reply.status >= 300:
            raise BenchError(f"{path}: {value['error']}")
        if cookie := reply.getheader("Set-Cookie"):
            self.headers["Cookie"] = cookie.split(";")[0]
        return value

    def seconds(self, path: str) -> float:
        start = time.perf_counter()
        self.call(path)
        return time.perf_counter() - start

    def slowest(self, paths: Sequence[str], repeats: int) -> float:
        """Of their medians."""
        return max(statistics.median(self.seconds(path) for _ in range(repeats)) for path in paths)

    def wait_for_training(self) -> float:
        start = time.perf_counter()
        while (training := self.call("training"))["state"] != "idle":
            if training["error"] or time.perf_counter() - start > LONGEST_WAIT_SECONDS:
                raise BenchError(f"training did not end: {training['error']}")
            time.sleep(0.1)
        return time.perf_counter() - start


@contextmanager
def serving(bench: Bench, workspace: Path) -> Iterator[tuple[Browser, int]]:
    """Gives the admin's browser and the server's process ID."""
    cores = sorted(os.sched_getaffinity(0))[:CORES]
    with Popen(
        [bench.clotscan, "serve", workspace, "--port", "0"],
        stdout=PIPE,
        text=True,
        preexec_fn=lambda: os.sched_setaffinity(0, cores),
    ) as server:
        try:
            link = urlsplit(server.stdout.readline().strip() if server.stdout else "")
            if link.port is None:
                raise BenchError("the server did not start")
            admin = Browser(link.port)
            admin.call("session/link", {"secret": link.fragment.split("=")[1]})
            yield admin, server.pid
        finally:
            server.send_signal(signal.SIGTERM)


def split_off_labels(archive: Path, unlabelled: Path) -> dict[str, str]:
    labels = {}
    with archive.open(newline="") as source, unlabelled.open("w", newline="") as target:
        rows = csv.DictReader(source)
        writer = csv.DictWriter(target, [name for name in rows.fieldnames or [] if name != "label"])
        writer.writeheader()
        for row in rows:
            labels[row["report_id"]] = row.pop("label")
            writer.writerow(row)
    return labels


def join_team(admin: Browser, name: str) -> Browser:
    admin.call("users", {"name": name, "role": "annotator", "password": PASSWORD})
    browser = Browser(admin.port)
    browser.call("session", {"name": name, "password": PASSWORD})
    return browser


def annotate(browser: Browser, delay: float, labels: dict[str, str]) -> list[tuple[float, bool]]:
    """For each label, the time until the next report came, and whether the trainer was at work."""
    time.sleep(delay)
    task = browser.call("queue/next", {})["task"]
    waits: list[tuple[float, bool]] = []
    while task and len(waits) < LABELS_EACH:
        time.sleep(PAUSE_SECONDS)
        report = task["report"]
        answer = {"key": uuid.uuid4().hex, "label": labels[report["report_id"]], "next": True}
        start = time.perf_counter()
        following = browser.call(f"reports/{report['id']}/labels", answer)["next"]
        # This label is pending in any case. An earlier one means that a round is under way.
        waits.append((time.perf_counter() - start, following["training"]["pending"] > 1))
        task = following["task"]
    return waits


def peak_megabytes(process: int) -> float:
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def labelling_app(bench: Bench) -> Rows:
    """import, and ten annotators who label and search while the model trains"""
    reports = bench.folder / "unlabelled.csv"
    workspace = bench.folder / "site.db"
    labels = split_off_labels(bench.generate("clots", bench.reports), reports)
    imported = run(Process([bench.clotscan, "import", workspace, reports]))
    yield Row(f"`import` {bench.reports:,} reports", CORES, imported)

    with serving(bench, workspace) as (admin, process):
        seconds = {"the first round of training": admin.wait_for_training()}
        team = [join_team(admin, f"annotator {number}") for number in range(ANNOTATORS)]
        delays = [PAUSE_SECONDS * number / ANNOTATORS for number in range(ANNOTATORS)]
        with ThreadPoolExecutor(ANNOTATORS + 1) as pool:
            working = pool.map(annotate, team, delays, [labels] * ANNOTATORS)
            time.sleep(PAUSE_SECONDS * LABELS_EACH / 2)
            searches = [f"reports?{query}" for query in SEARCHES]
            seconds["the slowest search"] = admin.slowest(searches, bench.repeats)
            seconds["similar reports"] = admin.seconds("reports/1/similar")
            seconds["progress"] = admin.seconds("progress")
            waits = [wait for own in working for wait in own]
        if not any(in_training for _, in_training in waits):
            raise BenchError("no label was saved while the model trained")
        percentiles = statistics.quantiles([wait for wait, _ in waits], n=100)
        for rank in (95, 99):
            seconds[f"from a label to the next report, {rank}th percentile"] = percentiles[rank - 1]
        admin.wait_for_training()
        admin.call("application", {})
        seconds["applying the model to all"] = admin.wait_for_training()
        peak = peak_megabytes(process)
    for job, taken in seconds.items():
        yield Row(f"`serve` them: {job}", CORES, Timing(taken, peak))
