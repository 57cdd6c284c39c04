"""BERT in PyTorch, ONNX Runtime and CTranslate2, all with the same fine-tuned weights.

peer_bert.py prepare CHECKPOINT TRAIN.csv FOLDER    fine-tunes it, and converts it for each peer
peer_bert.py time PEER FOLDER REPORTS.csv BATCH     prints seconds and answers as JSON
peer_bert.py states CHECKPOINT REPORTS.csv          prints each first token's last state as JSON
"""

import json
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
import onnxruntime
import torch
import transformers
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model

from report_files import read_column

TOKENS = 256
THREADS = len(os.sched_getaffinity(0))

# From texts to their logits.
Predict = Callable[[list[str]], Any]


def column(path: str, name: str) -> list[str]:
    return list(read_column(Path(path), name))


def encode(tokenizer: Any, texts: list[str], kind: str) -> Any:
    return tokenizer(texts, truncation=True, max_length=TOKENS, padding=True, return_tensors=kind)


def fine_tune(model: Any, tokenizer: Any, texts: list[str], labels: list[int]) -> None:
    """One pass, in batches of like length."""
    by_length = torch.tensor([len(text) for text in texts]).argsort().split(8)
    optimizer = torch.optim.AdamW(model.parameters(), lr=3e-5, fused=True)
    schedule = transformers.get_linear_schedule_with_warmup(optimizer, 10, len(by_length))
    model.train()
    for place in torch.randperm(len(by_length)):
        batch = by_length[place]
        inputs = encode(tokenizer, [texts[i] for i in batch], "pt")
        model(**inputs, labels=torch.tensor(labels)[batch]).loss.backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    model.eval()


def convert(folder: Path) -> None:
    model = transformers.AutoModelForSequenceClassification.from_pretrained(
        folder, attn_implementation="eager"
    )
    example = encode(transformers.AutoTokenizer.from_pretrained(folder), ["a", "b c"], "pt")
    names = ["input_ids", "attention_mask"]
    torch.onnx.export(
        model,
        tuple(example[name] for name in names),
        folder / "plain.onnx",
        input_names=names,
        dynamic_axes={name: {0: "batch", 1: "tokens"} for name in names},
        dynamo=False,
    )
    optimize_model(str(folder / "plain.onnx")).save_model_to_file(str(folder / "fused.onnx"))
    # Without the reduced range, its sums overflow on processors that lack VNNI.
    quantize_dynamic(
        folder / "fused.onnx",
        folder / "int8.onnx",
        per_channel=True,
        reduce_range=True,
        extra_options={"DefaultTensorType": 1},
    )
    for name in ("plain.onnx", "fused.onnx"):
        (folder / name).unlink()
    converter = ctranslate2.converters.TransformersConverter(str(folder))
    converter.convert(str(folder / "ctranslate2"), quantization="int8", force=True)
    for name, tensor in model.classifier.named_parameters():
        tensor.detach().numpy().tofile(folder / f"classifier.{name}")


def prepare(checkpoint: str, train: str, folder: str) -> None:
    torch.manual_seed(1)
    labels = column(train, "label")
    classes = sorted(set(labels))
    tokenizer = transformers.AutoTokenizer.from_pretrained(checkpoint)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(
        checkpoint, num_labels=len(classes)
    )
    fine_tune(model, tokenizer, column(train, "text"), [classes.index(x) for x in labels])
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    convert(Path(folder))


def with_pytorch(folder: Path, tokenizer: Any) -> Predict:
    model = transformers.AutoModelForSequenceClassification.from_pretrained(folder)
    return lambda texts: model(**encode(tokenizer, texts, "pt")).logits.numpy()


def with_onnx_runtime(folder: Path, tokenizer: Any) -> Predict:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = THREADS
    session = onnxruntime.InferenceSession(folder / "int8.onnx", options)

    def predict(texts: list[str]) -> Any:
        inputs = encode(tokenizer, texts, "np")
        return session.run(None, {i.name: inputs[i.name] for i in session.get_inputs()})[0]

    return predict


def with_ctranslate2(folder: Path, tokenizer: Any) -> Predict:
    encoder = ctranslate2.Encoder(str(folder / "ctranslate2"), intra_threads=THREADS)
    bias = np.fromfile(folder / "classifier.bias", np.float32)
    weight = np.fromfile(folder / "classifier.weight", np.float32).reshape(len(bias), -1)

    def predict(texts: list[str]) -> Any:
        ids = tokenizer(texts, truncation=True, max_length=TOKENS)["input_ids"]
        return np.array(encoder.forward_batch(ids).pooler_output) @ weight.T + bias

    return predict


PEERS = {"pytorch": with_pytorch, "onnxruntime": with_onnx_runtime, "ctranslate2": with_ctranslate2}


def time_peer(peer: str, folder: str, reports: str, batch: str) -> None:
    predict = PEERS[peer](Path(folder), transformers.AutoTokenizer.from_pretrained(folder))
    texts = column(reports, "text")
    predict(texts[:1])
    answers = np.zeros(len(texts), int)
    start = time.perf_counter()
    order = np.argsort([len(text) for text in texts])
    for first in range(0, len(texts), int(batch)):
        places = order[first : first + int(batch)]
        answers[places] = predict([texts[i] for i in places]).argmax(axis=1)
    print(json.dumps({"seconds": time.perf_counter() - start, "answers": answers.tolist()}))


def states(checkpoint: str, reports: str) -> None:
    tokenizer = transformers.AutoTokenizer.from_pretrained(checkpoint)
    model = transformers.AutoModel.from_pretrained(checkpoint)
    outputs = [model(**encode(tokenizer, [text], "pt")) for text in column(reports, "text")]
    print(json.dumps([output.last_hidden_state[0, 0].tolist() for output in outputs]))


if __name__ == "__main__":
    torch.set_num_threads(THREADS)
    jobs: dict[str, Callable[..., None]] = {"prepare": prepare, "time": time_peer, "states": states}
    with torch.inference_mode(sys.argv[1] != "prepare"):
        jobs[sys.argv[1]](*sys.argv[2:])
