"""The suite that times HL7 and FHIR feeds, through `classify` and a nightly `import`."""

import base64
import json
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from harness import CORES, ONE_AND_ALL_CORES, Bench, BenchError, Process, python, run
from report_files import read_column
from results import Row, Rows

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


def time_reading(bench: Bench, title: str, feed: Path, peer: str, cores: int) -> Row:
    output = bench.folder / "out.csv"
    process = Process([bench.clotscan, "classify", feed, "--threads", cores], output)
    ours = bench.time("Clotscan", [process], cores)
    found = {sum(1 for _ in read_column(output, "label"))}
    process = Process([*python("peer_feeds.py"), feed], output)
    theirs = bench.time(f"{peer}, only reading,", [process], cores)
    if found | {int(output.read_text())} != {bench.reports}:
        raise BenchError(f"not every report of {feed.name} was read")
    return Row(
        f"`classify` {bench.reports:,} reports about clots in {title}", cores, ours, [theirs]
    )


def hospital_feeds(bench: Bench) -> Rows:
    """`classify` and `import` of --reports reports as HL7 and FHIR, beside parsers alone"""
    generated = bench.generate("clots", bench.reports)
    hl7, fhir = (
        write(
            bench.folder / name, (form(*one) for one in enumerate(read_column(generated, "text")))
        )
        for name, form in (("feed.hl7", hl7_report), ("feed.ndjson", fhir_report))
    )
    yield time_reading(bench, "HL7", hl7, "hl7lw", 1)
    for cores in ONE_AND_ALL_CORES:
        yield time_reading(bench, "FHIR", fhir, "Polars", cores)

    site = bench.folder / "site.db"
    results = BLOOD_COUNTS * len(BLOOD_CODES)
    imports = {
        "those in HL7": hl7,
        f"a night of {NEW_REPORTS:,} more, and {results:,} results": one_night(bench, generated),
    }
    for title, feed in imports.items():
        yield Row(f"`import` {title}", CORES, run(Process([bench.clotscan, "import", site, feed])))
