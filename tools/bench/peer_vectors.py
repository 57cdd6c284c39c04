"""scikit-learn's and gensim's vectors: `METHOD REPORTS SCRATCH_FOLDER THREADS EPOCHS`.

Prints the time from the texts in memory to the result: rows, or for gensim a trained model.
"""

import re
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from gensim.models import Doc2Vec, Word2Vec
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

from report_files import read_column


def counting(method: str, texts: list[str]) -> Callable[[], object]:
    kind = CountVectorizer if method == "tf" else TfidfVectorizer
    longest = 2 if method == "tfidf-bigrams" else 1
    return lambda: kind(min_df=3, ngram_range=(1, longest), dtype=np.float32).fit_transform(texts)


def training(method: str, lines: Path, threads: int, epochs: int) -> Callable[[], object]:
    """From a file of words, which is gensim's faster way on several threads."""
    settings = {"vector_size": 100, "window": 5, "negative": 5, "sample": 1e-3, "min_count": 3}
    settings |= {"workers": threads, "epochs": epochs}
    if method in ("cbow", "skip-gram"):
        return lambda: Word2Vec(corpus_file=str(lines), sg=method == "skip-gram", **settings)
    return lambda: Doc2Vec(corpus_file=str(lines), dm=method == "pv-dm", **settings)


def as_line(text: str) -> str:
    """Nearly Clotscan's words: a long number is one word, and always the same."""
    return " ".join(re.findall(r"[^\W\d]+|\d+", re.sub(r"\d(\S?\d){2,}", "000", text.lower())))


def main(method: str, reports: str, folder: str, threads: str, epochs: str) -> None:
    texts = list(read_column(Path(reports), "text"))
    if method.startswith("tf"):
        work = counting(method, texts)
    else:
        lines = Path(folder) / "words.txt"
        lines.write_text("".join(as_line(text) + "\n" for text in texts), encoding="utf-8")
        work = training(method, lines, int(threads), int(epochs))
    start = time.perf_counter()
    work()
    print(f"Done in {time.perf_counter() - start:.3f} s", file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
