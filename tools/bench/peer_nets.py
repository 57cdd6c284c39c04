"""Clotscan's LSTM and CNNs in PyTorch and ONNX Runtime, with its weights, on one thread.

`convert WEIGHTS` writes the ONNX file. `time ENGINE WEIGHTS REPORTS BATCH ROUNDS SCORES` prints the
seconds of each round, as model_timer does, and writes the probabilities to SCORES.
"""

import json
import re
import sys
import time
import unicodedata
import warnings
from collections.abc import Callable
from itertools import batched, repeat
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.torch import load_file
from torch import Tensor, nn

from report_files import read_column

Engine = Callable[[NDArray[np.int64]], NDArray[np.float32]]

PADDING, UNKNOWN = 0, 1
LONG_NUMBER = re.compile(r"\d(?:[^\w\s]?\d){2,}")
WORD = re.compile(r"[a-z]+|[.,;:?]|<number>|\d+(?:[^\w\s]\d+)*|\([+-]\)|[가-힣](?: *[가-힣])*")


def split_words(text: str) -> list[str]:
    """The rules of docs/vectors.md, for English and Korean."""
    if text.isascii():
        found: list[str] = WORD.findall(LONG_NUMBER.sub("<number>", text.lower()))
        return found
    words: list[str] = []
    for word in WORD.findall(
        LONG_NUMBER.sub("<number>", unicodedata.normalize("NFKC", text).lower())
    ):
        if word >= "가" and len(syllables := word.replace(" ", "")) > 1:
            words += map(str.__add__, syllables, syllables[1:])
        else:
            words.append(word)
    return words


class Net(nn.Module):  # type: ignore[misc]
    """As models/neural/nets/shape.h describes it. A batch is padded at its end."""

    def __init__(self, weights: dict[str, Tensor]) -> None:
        super().__init__()
        tokens, dimensions = weights["embedding.weight"].shape
        self.embedding = nn.Embedding(tokens, dimensions)
        recurrent = weights.get("lstm.weight_hh_l0")
        self.lstm = None if recurrent is None else nn.LSTM(dimensions, recurrent.shape[1])
        self.convolutions = nn.ModuleList()
        while (kernel := weights.get(f"convolutions.{len(self.convolutions)}.weight")) is not None:
            filters, _, width = kernel.shape
            self.convolutions.append(nn.Conv1d(dimensions, filters, width, padding=width))
        dense = weights.get("dense.weight")
        self.dense = None if dense is None else nn.Linear(dense.shape[1], dense.shape[0])
        classes, features = weights["classifier.weight"].shape
        self.classifier = nn.Linear(features, classes)
        self.load_state_dict(weights)
        self.eval()

    def forward(self, ids: Tensor) -> Tensor:
        if self.lstm is not None:
            outputs, _ = self.lstm(self.embedding(ids.t()))
            # An output is above -1, so those after a report's end never win.
            features = (outputs - 2.0 * (ids.t() == PADDING).unsqueeze(2)).amax(0)
        else:
            embedded = self.embedding(ids).transpose(1, 2)
            features = torch.cat([layer(embedded).amax(2) for layer in self.convolutions], 1).relu()
        if self.dense is not None:
            features = self.dense(features).relu()
        return torch.softmax(self.classifier(features), 1)


def convert(weights: Path) -> None:
    warnings.simplefilter("ignore")
    torch.onnx.export(
        Net(load_file(weights)),
        (torch.ones(1, 8, dtype=torch.int64),),
        weights.with_suffix(".onnx"),
        input_names=["ids"],
        dynamic_axes={"ids": [0, 1]},
        dynamo=False,
    )


def open_engine(name: str, weights: Path) -> Engine:
    if name == "PyTorch":
        torch.set_num_threads(1)
        net = Net(load_file(weights))
        return lambda ids: net(torch.from_numpy(ids)).numpy()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(weights.with_suffix(".onnx"), options)
    return lambda ids: session.run(None, {"ids": ids})[0]


def classify(
    engine: Engine, known: dict[str, int], texts: list[str], batch: int
) -> dict[int, NDArray[np.float32]]:
    encoded = [list(map(known.get, split_words(t), repeat(UNKNOWN))) or [UNKNOWN] for t in texts]
    scores: dict[int, NDArray[np.float32]] = {}
    for places in batched(sorted(range(len(texts)), key=lambda i: len(encoded[i])), batch):
        ids = np.full((len(places), len(encoded[places[-1]])), PADDING, np.int64)
        for row, place in enumerate(places):
            ids[row, : len(encoded[place])] = encoded[place]
        scores.update(zip(places, engine(ids), strict=True))
    return scores


def time_rounds(name: str, weights: str, reports: str, batch: str, rounds: str, out: str) -> None:
    engine = open_engine(name, Path(weights))
    with safe_open(weights, "pt") as file:
        known = json.loads(file.metadata()["words"])
    texts = list(read_column(Path(reports), "text"))
    with torch.inference_mode():
        classify(engine, known, texts[:100], int(batch))
        for _ in range(int(rounds)):
            start = time.perf_counter()
            scores = classify(engine, known, texts, int(batch))
            print(time.perf_counter() - start)
    np.savetxt(out, [scores[place] for place in range(len(texts))])


if __name__ == "__main__":
    if sys.argv[1] == "convert":
        convert(Path(sys.argv[2]))
    else:
        time_rounds(*sys.argv[2:])
