"""Hugging Face's tokeniser on one thread: `peer_tokenizers.py CHECKPOINT TEXTS`.

It reads and prints what subword_timer.cpp does.
"""

import os
import sys
import time
from pathlib import Path

from transformers import AutoTokenizer


def main() -> None:
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    tokenizer = AutoTokenizer.from_pretrained(sys.argv[1]).backend_tokenizer
    tokenizer.no_truncation()
    tokenizer.no_padding()
    tokenizer.encode_special_tokens = True  # As split_special_tokens=True does.
    texts = [text.decode() for text in Path(sys.argv[2]).read_bytes().split(b"\xff")[:-1]]
    start = time.perf_counter()
    rows = [tokenizer.encode_batch_fast([text], add_special_tokens=False)[0].ids for text in texts]
    print(f"{time.perf_counter() - start:.6f}")
    for ids in rows:
        print(*ids)


if __name__ == "__main__":
    main()
