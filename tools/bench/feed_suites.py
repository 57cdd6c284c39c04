"""The suite that times HL7 and FHIR feeds, through `classify` and a nightly `import`."""

import base64
import json
import shutil
import sys
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from harness import Bench, BenchError, Process, Words, print_table, run
from report_files import read_column

NEW_REPORTS, CORRECTIONS, WITHDRAWALS, BLOOD_COUNTS = 1000, 50, 10, 2000
BLOOD_CODES = ["718-7", "4544-3", "777-3", "6690-2", "789-8", "787-2", "785-6", "786-4", "788-0"]
ESCAPES = str.maketrans({"\\": "\\E\\", "|": "\\F\\", "^": "\\S\\", "&": "\\T\\", "~": "\\R\\"})


def message(order: str, patient: int, day: int, status: str, results: Iterable[str]) -> str:
    time = f"202501{day:02}0842"
    section = "HM" if order.startswith("L") else "RAD"
    segments = [
        f"MSH|^~\\&|RIS|H|CLOTSCAN|H|{time}||ORU^R01|{order}|P|2.5.1",
        f"PID|1||P{patient}^^^H^MR",
        f"OBR|1||{order}|1^Examination|||{time}{'|' * 15}{time}||{section}|{status}",
        *(f"OBX|{number}|{result}||||||{status}" for number, result in enumerate(results, 1)),
    ]
    return "\r".join(segments) + "\r"


def hl7_report(number: int, text: str, day: int = 1, status: str = "F") -> str:
    lines = (f"TX|1&GDT||{line.translate(ESCAPES)}" for line in text.splitlines())
    return message(f"R{number}", number // 3, day, status, lines)


def fhir_report(number: int, text: str) -> str:
    form = {"contentType": "text/plain", "data": base64.b64encode(text.encode()).decode()}
    resource = {
        "resourceType": "DiagnosticReport",
        "id": f"R{number}",
        "status": "final",
        "category": [{"coding": [{"code": "RAD"}]}],
        "subject": {"reference": f"Patient/P{number // 3}"},
        "effectiveDateTime": "2025-01-01T08:42:00-05:00",
        "presentedForm": [form],
    }
    return json.dumps(resource) + "\n"


def write(path: Path, parts: Iterable[str]) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        file.writelines(parts)
    return path


def one_night(bench: Bench, generated: Path) -> Path:
    texts = list(islice(read_column(generated, "text"), NEW_REPORTS))
    blood = [f"NM|{code}^^LN||{10 + place}" for place, code in enumerate(BLOOD_CODES)]
    parts = [hl7_report(bench.reports + n, text, 2) for n, text in enumerate(texts)]
    parts += [hl7_report(n, f"{texts[n]} Read again.", 2, "C") for n in range(CORRECTIONS)]
    parts += [hl7_report(CORRECTIONS + n, "", 2, "X") for n in range(WITHDRAWALS)]
    parts += [message(f"L{n}", n, 2, "F", blood) for n in range(BLOOD_COUNTS)]
    return write(bench.folder / "night.hl7", parts)


def time_reading(bench: Bench, feeds: list[Path]) -> None:
    rows = []
    output = bench.folder / "out.csv"
    for feed in feeds:
        programs: dict[str, Words] = {
            "Clotscan, read and classified": [bench.clotscan, "classify", feed, "--threads", 1]
        }
        if peer := {".hl7": "hl7lw", ".ndjson": "Polars"}.get(feed.suffix):
            script = Path(__file__).with_name("peer_feeds.py")
            programs[f"{peer}, read only"] = [sys.executable, script, feed]
        for title, words in programs.items():
            timing = bench.time(title, [Process(words, output)], 1)
            is_own = words[0] == bench.clotscan
            found = (
                sum(1 for _ in read_column(output, "label")) if is_own else int(output.read_text())
            )
            if found != bench.reports:
                raise BenchError(f"{title}: {found} of {bench.reports} reports in {feed.name}")
            rows.append(
                {
                    "program": title,
                    "format": feed.suffix[1:],
                    "MB": f"{feed.stat().st_size / 1e6:,.0f}",
                    "seconds": f"{timing.seconds:.2f}",
                    "peak MB": f"{timing.peak_megabytes:,.0f}",
                }
            )
    print_table(f"{bench.reports:,} reports from a feed, on 1 core", rows)


def time_importing(bench: Bench, archive: Path, night: Path) -> None:
    site = bench.folder / "feeds" / "site.db"
    site.parent.mkdir()
    steps = {"the archive": archive, "one night": night, "that night again": night}
    rows = []
    for title, feed in {**steps, "the archive again": archive}.items():
        timing = run(Process([bench.clotscan, "import", site, feed]))
        rows.append({"import of": title, "seconds": f"{timing.seconds:.2f}"})
    shutil.rmtree(site.parent)
    print_table(
        f"HL7 into a workspace: {bench.reports:,} reports, then {NEW_REPORTS:,} more with "
        f"{CORRECTIONS} corrections, {WITHDRAWALS} withdrawals and "
        f"{BLOOD_COUNTS * len(BLOOD_CODES):,} results",
        rows,
    )


def hospital_feeds(bench: Bench) -> None:
    """`classify` and `import` of --reports reports as HL7 and FHIR, beside parsers alone"""
    generated = bench.generate("clots", bench.reports)
    hl7, fhir = (
        write(
            bench.folder / name, (form(*one) for one in enumerate(read_column(generated, "text")))
        )
        for name, form in (("feed.hl7", hl7_report), ("feed.ndjson", fhir_report))
    )
    time_reading(bench, [generated, hl7, fhir])
    time_importing(bench, hl7, one_night(bench, generated))
