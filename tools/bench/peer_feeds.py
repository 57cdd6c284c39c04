"""Takes the ID, patient and text out of each report of a feed. It classifies nothing."""

import sys
from pathlib import Path


def read_hl7(path: Path) -> int:
    from hl7lw import Hl7Parser

    parser = Hl7Parser()
    reports = []
    for rest in path.read_bytes().decode().split("MSH|")[1:]:
        message = parser.parse_message("MSH|" + rest)
        text = "\n".join(segment[5] for segment in message.get_segments("OBX"))
        reports.append((message["OBR-3"], message["PID-3.1"], text))
    return len(reports)


def read_fhir(path: Path) -> int:
    import polars as pl

    form = pl.col("presentedForm").list.first().struct.field("data").str.decode("base64")
    patient = pl.col("subject").struct.field("reference")
    return len(pl.scan_ndjson(path).select("id", patient, form).collect())


if __name__ == "__main__":
    feed = Path(sys.argv[1])
    print(read_hl7(feed) if feed.suffix == ".hl7" else read_fhir(feed))
