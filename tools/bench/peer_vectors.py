"""scikit-learn's and gensim's vectors, at the settings of `clotscan embed`.

time METHOD REPORTS SCRATCH_FOLDER THREADS EPOCHS    prints the time that fitting takes
embed METHOD TRAINING REPORTS OUT.npy EPOCHS SEED    fits on TRAINING; writes the rows of REPORTS
score REPORTS ROWS.npy...                            prints an SVM's accuracy on every fifth row
"""

import re
import sys
import time
from pathlib import Path

import numpy as np
from gensim.models import Doc2Vec, Word2Vec
from gensim.models.doc2vec import TaggedDocument
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from report_files import read_column

DIMENSIONS = 100
OF_WORDS = ("cbow", "skip-gram")


def words(text: str) -> list[str]:
    """Nearly Clotscan's words: a long number is one word, and always the same."""
    return re.findall(r"[^\W\d]+|\d+", re.sub(r"\d(\S?\d){2,}", "000", text.lower()))


def train(method: str, **given: object) -> Word2Vec:
    settings = {"vector_size": DIMENSIONS, "window": 5, "negative": 5, "sample": 1e-3}
    if method in OF_WORDS:
        return Word2Vec(sg=method == "skip-gram", min_count=3, **settings, **given)
    return Doc2Vec(dm=method == "pv-dm", min_count=3, **settings, **given)


def time_fitting(method: str, reports: str, folder: str, threads: str, epochs: str) -> None:
    texts = list(read_column(Path(reports), "text"))
    if method.startswith("tf"):
        kind = CountVectorizer if method == "tf" else TfidfVectorizer
        longest = 2 if method == "tfidf-bigrams" else 1
        start = time.perf_counter()
        kind(min_df=3, ngram_range=(1, longest), dtype=np.float32).fit_transform(texts)
    else:
        # A file of words is gensim's faster way on several threads. Writing it is not timed.
        lines = Path(folder) / "words.txt"
        lines.write_text("".join(" ".join(words(text)) + "\n" for text in texts), encoding="utf-8")
        start = time.perf_counter()
        train(method, corpus_file=str(lines), workers=int(threads), epochs=int(epochs))
    print(f"Done in {time.perf_counter() - start:.3f} s", file=sys.stderr)


def embed(method: str, training: str, reports: str, output: str, epochs: str, seed: str) -> None:
    seen = [words(text) for text in read_column(Path(training), "text")]
    texts = [words(text) for text in read_column(Path(reports), "text")]
    settings = {"workers": 1, "epochs": int(epochs), "seed": int(seed)}
    if method in OF_WORDS:
        vectors = train(method, sentences=seen, **settings).wv
        zeros = np.zeros(DIMENSIONS)
        rows = [vectors.get_mean_vector(t, pre_normalize=False) if t else zeros for t in texts]
    else:
        documents = [TaggedDocument(text, [place]) for place, text in enumerate(seen)]
        model = train(method, documents=documents, **settings)
        rows = [model.infer_vector(text) for text in texts]
    np.save(output, rows)


def score(reports: str, *matrices: str) -> None:
    labels = np.array(list(read_column(Path(reports), "label")))
    held = np.arange(len(labels)) % 5 == 0
    for rows in map(np.load, matrices):
        svm = make_pipeline(StandardScaler(), LinearSVC(dual=False))
        print(svm.fit(rows[~held], labels[~held]).score(rows[held], labels[held]))


if __name__ == "__main__":
    if sys.argv[1] == "time":
        time_fitting(*sys.argv[2:])
    elif sys.argv[1] == "embed":
        embed(*sys.argv[2:])
    else:
        score(*sys.argv[2:])
