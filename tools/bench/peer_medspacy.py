"""A small medspaCy pipeline for the seven classes: `REPORTS OUTPUT`."""

import sys
from pathlib import Path

import medspacy
from loguru import logger
from medspacy.ner import TargetRule
from spacy.tokens import Doc

from report_files import read_column, write_column

TERMS = {
    "pe_only": "pe pte embolism embolus emboli thromboembolism",
    "clot": "dvt thrombus thrombi thrombosis thrombophlebitis clot",
    "proximal_dvt": "iliac femoral popliteal ivc",
    "distal_dvt": "tibial peroneal soleal gastrocnemius calf",
    "other_dvt": "subclavian jugular axillary brachial basilic portal mesenteric splenic",
    "thrombophlebitis": "saphenous",
}
VEINS = ["proximal_dvt", "distal_dvt", "other_dvt", "thrombophlebitis"]


def decide(doc: Doc) -> str:
    found: set[str] = set()
    for entity in doc.ents:
        context = entity._
        if context.is_negated or context.is_historical or context.is_hypothetical:
            continue
        if entity.label_ == "pe_only":
            found.add("pe_only")
        elif entity.label_ == "clot":
            found.update(other.label_ for other in entity.sent.ents)
    vein = next((label for label in VEINS if label in found), "no_vte")
    if "pe_only" in found:
        return "pe_and_dvt" if vein.endswith("_dvt") else "pe_only"
    return vein


def classify(reports: Path, output: Path) -> None:
    logger.remove()  # The sentence splitter logs every token, which would slow it unfairly.
    nlp = medspacy.load()
    nlp.get_pipe("medspacy_target_matcher").add(
        [TargetRule(word, label) for label, words in TERMS.items() for word in words.split()]
    )
    write_column(output, "label", map(decide, nlp.pipe(read_column(reports, "text"))))


if __name__ == "__main__":
    classify(*map(Path, sys.argv[1:]))
