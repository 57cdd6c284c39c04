"""Has PyTorch, SentencePiece and transformers write tests/models/neural/checkpoint/data/."""

import hashlib
import io
import json
import shutil
import tempfile
from pathlib import Path

import sentencepiece
import torch
from safetensors.torch import save_file
from transformers import (
    AutoTokenizer,
    BertConfig,
    BertForPreTraining,
    BertTokenizer,
    PreTrainedTokenizerBase,
    XLMRobertaTokenizer,
)

from harness import PUBLIC_REPORTS, ROOT
from report_files import read_column
from subword_suites import CHECKPOINTS, random_unicode

DATA = ROOT / "tests/models/neural/checkpoint/data"
SAMPLES = list(read_column(ROOT / "corpora/samples/reports.csv", "text"))
AWKWARD = [
    *[
        "",
        " \t\r\n",
        "No DVT.",
        "No\u00a0DVT\u2028no\u3000PE",
        "d\x00v\x0bt\u200b\ufffd\u00ad\x85s",
    ],
    *["Caf\u00e9 cafe\u0301 CAF\u00c9", "\u0130\u03a3 \u00df \ufb01 \uff24\uff36\uff34 \u00bd"],
    *[
        "혈전 없음.",
        "无血栓dvt",
        "dvt\U0001fac1 \U0001f469\u200d\u2695\ufe0f",
        "pe\u2014no$dvt\u00bf",
    ],
    *["s" * 100, "s" * 101, "\u00e9" * 100, "\u00e9" * 101, "dvts dvtq", "AAA, ______ ----- ....."],
    *["[SEP] no [CLS][UNK] ##s", "a\u2581b \u2581 c\u2581", "e\u0301\u0302 \uff24\u0301"],
]
PIECES = [
    *["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "no", "No", "dvt", "DVT", "pe", "s", "##s"],
    *[
        ".",
        "$",
        "[",
        "]",
        "cafe",
        "caf\u00e9",
        "Caf",
        "e",
        "\u00e9",
        "##e",
        "##\u00e9",
        "血",
        "##dvt",
    ],
    *["혈전", "\u1112", "##\u1167", "##\u11af", "##\u110c\u1165\u11ab", "无血栓", "i", "##\u03c3"],
]


def write_weights() -> None:
    """Number i of a tensor is ((its name's length + i) mod 64 - 32) / 8, exact in 16 bits."""
    sizes = {"hidden_size": 4, "intermediate_size": 6, "max_position_embeddings": 16}
    config = BertConfig(vocab_size=len(PIECES), num_hidden_layers=1, num_attention_heads=2, **sizes)
    model = BertForPreTraining(config)
    for name, tensor in model.bert.named_parameters():
        numbers = ((len(name) + torch.arange(tensor.numel())) % 64 - 32) / 8
        tensor.data = numbers.view(tensor.shape)
    config.to_json_file(DATA / "config.json")
    (DATA / "vocab.txt").write_text("".join(f"{piece}\n" for piece in PIECES))

    plain = {
        name: tensor for name, tensor in model.bert.state_dict().items() if "pooler" not in name
    }
    save_file({name: tensor.half() for name, tensor in plain.items()}, DATA / "f16.safetensors")
    save_file(
        {name: tensor.bfloat16() for name, tensor in plain.items()}, DATA / "bf16.safetensors"
    )
    with tempfile.TemporaryDirectory() as folder:
        model.save_pretrained(folder, max_shard_size="1KB")
        for path in Path(folder).glob("model*"):
            shutil.copyfile(path, DATA / path.name)

    # With a head that is tied to the word table, old names, and views that skip and turn.
    state = model.state_dict()
    for name in list(state):
        tensor = state.pop(name)
        if "query.weight" in name or "intermediate.dense.weight" in name:
            tensor = tensor.t().contiguous().t()
        if "key.bias" in name:
            tensor = torch.stack([torch.zeros(4), tensor], dim=1)[:, 1]
        if "value.bias" in name:
            tensor = torch.nn.Parameter(tensor.half())
        state[name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta")] = tensor
    state["bert.embeddings.position_ids"] = torch.arange(16).expand(1, -1)
    torch.save(state, DATA / "zip.bin")
    torch.save(state, DATA / "legacy.bin", _use_new_zipfile_serialization=False)


def tiny_unigram() -> PreTrainedTokenizerBase:
    with tempfile.TemporaryDirectory() as folder:
        rules = Path(folder, "rules.tsv")
        rules.write_text("FF24\t44\nFB01\t66 69\n65 301\tE9\nB\t\n200B\t20\nBD\t31 2F 32\n")
        model = io.BytesIO()
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter([*SAMPLES, *["AA BAA CAAB __ ____ -- ... caf\u00e9"] * 9]),
            model_writer=model,
            vocab_size=200,
            normalization_rule_tsv=str(rules),
            minloglevel=2,
        )
        # The model records where its rules were.
        unplaced = model.getvalue().replace(folder.encode(), b"." * len(folder))
        for place in (DATA, Path(folder)):
            (place / "sentencepiece.bpe.model").write_bytes(unplaced)
        tokenizer = XLMRobertaTokenizer.from_pretrained(folder)
    tokenizer.backend_tokenizer.save(str(DATA / "unigram.json"), pretty=False)
    return tokenizer


def ids_of(tokenizer: PreTrainedTokenizerBase, texts: list[str]) -> list[str]:
    rows = tokenizer(texts, add_special_tokens=False, split_special_tokens=True)["input_ids"]
    return [" ".join(map(str, ids)) for ids in rows]


def write_ids() -> None:
    vocabulary = {piece: place for place, piece in enumerate(PIECES)}
    minilm = AutoTokenizer.from_pretrained(CHECKPOINTS[0])
    tiny = {
        "uncased": BertTokenizer(vocabulary),
        "cased": BertTokenizer(vocabulary, do_lower_case=False),
        "accents": BertTokenizer(vocabulary, strip_accents=False, tokenize_chinese_chars=False),
        "unigram": tiny_unigram(),
    }
    tiny["accents"].backend_tokenizer.save(str(DATA / "wordpiece.json"), pretty=False)
    texts = AWKWARD + random_unicode(40) + SAMPLES[:2]

    def digest(path: Path) -> str:
        lines = "".join(f"{row}\n" for row in ids_of(minilm, list(read_column(path, "text"))))
        return hashlib.blake2b(lines.encode(), digest_size=32).hexdigest()

    expected = {
        "texts": texts,
        **{name: ids_of(tokenizer, texts) for name, tokenizer in tiny.items()},
        "minilm": ids_of(minilm, texts),
        "minilm_samples": ids_of(minilm, SAMPLES),
        "minilm_digests": {path.name: digest(path) for path in sorted(PUBLIC_REPORTS.glob("*.*"))},
    }
    (DATA / "token_ids.json").write_text(json.dumps(expected, indent=0) + "\n")


if __name__ == "__main__":
    torch.manual_seed(0)
    write_weights()
    write_ids()
