"""Times Clotscan beside its peers, and prints one Markdown table."""

import argparse
import os
import platform
import sys
import tempfile
from pathlib import Path

import active_suites
import audit_suites
import bert_suites
import classify_suites
import distill_suites
import feed_suites
import learner_suites
import net_suites
import risk_suites
import server_suites
import subword_suites
import surveillance_suites
import vector_suites
from harness import Bench, BenchError
from results import print_header, print_row

SUITES = {
    "classify": classify_suites.against_peers,
    "memory": classify_suites.large_archive,
    "length": classify_suites.long_reports,
    "models": learner_suites.trained_models,
    "feeds": feed_suites.hospital_feeds,
    "tfidf": vector_suites.term_vectors,
    "word2vec": vector_suites.trained_vectors,
    "forest": learner_suites.forests,
    "train": learner_suites.hybrid_training,
    "step": active_suites.one_step,
    "simulate": active_suites.one_repeat,
    "nets": net_suites.small_nets,
    "subwords": subword_suites.token_ids,
    "outputs": bert_suites.same_outputs,
    "bert": bert_suites.speed,
    "distill": distill_suites.student_and_teacher,
    "risk": risk_suites.blood_pipeline,
    "warning": risk_suites.hourly_features,
    "audit": audit_suites.whole_hospital,
    "serve": server_suites.labelling_app,
    "surveillance": surveillance_suites.surveillance,
}


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="./run bench",
        description=__doc__,
        epilog="suites:\n" + "\n".join(f"  {name:14}{run.__doc__}" for name, run in SUITES.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("build_dir", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help="default: all of them")
    parser.add_argument("--reports", type=positive, default=200_000, help="default: %(default)s")
    parser.add_argument("--repeats", type=positive, default=3, help="default: %(default)s")
    parser.add_argument(
        "--input", type=Path, metavar="FILE", help="your own UTF-8 CSV, with a text column"
    )
    arguments = parser.parse_intermixed_args()
    if unknown := [name for name in arguments.suites if name not in SUITES]:
        parser.error(f"no suite {unknown[0]}; choose from {', '.join(SUITES)}")
    return arguments


def describe_machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = [line.split(":")[1].strip() for line in lines if line.startswith("model name")]
    return f"{names[0] if names else platform.machine()}, {len(os.sched_getaffinity(0))} cores"


def main() -> None:
    arguments = parse_arguments()
    print(f"Machine: {describe_machine()}.\n")
    print_header()
    for name in arguments.suites or (["classify"] if arguments.input else SUITES):
        # The folder is its owner's alone, as it may hold copies of real reports.
        with tempfile.TemporaryDirectory(prefix="bench-", dir=arguments.build_dir) as folder:
            bench = Bench(
                clotscan=arguments.build_dir / "bin" / "clotscan",
                folder=Path(folder),
                reports=arguments.reports,
                repeats=arguments.repeats,
                own_input=arguments.input,
            )
            try:
                for row in SUITES[name](bench):
                    print_row(row)
            except (BenchError, OSError) as error:
                sys.exit(f"bench: {error}")


if __name__ == "__main__":
    main()
