#!/usr/bin/env bash
# Fuzzes the parsers of targets.cpp under the sanitizers. `./run fuzz` calls this with Clang on PATH.
#
#   fuzz.sh [SECONDS [TARGET...]]    each target for so many seconds (default: 60, and all of them)
#
# What it learns is kept in build/fuzz/corpus/. An input that finds a fault is written to
# tests/fuzz/finds/, where the tests replay it: give it a name that says what it is.
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$PWD

models=tests/models/data
tiny=tests/models/neural/checkpoint/data
declare -A seeds=(
  [reader]=tests/fuzz/seeds/*.txt
  [phrases]=tests/fuzz/seeds/*.lexicon
  [lexicon]=tests/fuzz/seeds/*.lexicon
  [csv]=tests/fuzz/seeds/*.csv
  [hl7]=tests/fuzz/seeds/*.hl7
  [fhir]=tests/fuzz/seeds/*.fhir
  [classifier]=$models/*.model
  [risk]=$models/*.model
  [safetensors]=$tiny/*16.safetensors
  [pytorch]=$tiny/*.bin
  [tokenizer]="$tiny/unigram.json $tiny/wordpiece.json"
  [sentencepiece]=$tiny/*.model
  [subwords]=tests/fuzz/seeds/*.txt
)

# shellcheck source=tools/setup/clang.sh
source tools/setup/clang.sh
CXX=clang++-22 CXXFLAGS="--no-default-config ${toolchain[*]}" \
  LDFLAGS="-L$root/.envs/build/lib -Wl,-rpath,$root/.envs/build/lib" \
  CONDA_PREFIX=$root/.envs/build cmake --preset fuzz >/dev/null
ninja -C build/fuzz --quiet fuzzer

seconds=${1:-60}
targets=("${@:2}")
((${#targets[@]})) || targets=("${!seeds[@]}")
failed=0
for target in "${targets[@]}"; do
  corpus=build/fuzz/corpus/$target
  mkdir -p "$corpus" "tests/fuzz/finds/$target"
  # shellcheck disable=SC2086
  cp ${seeds[$target]:?is not a target} "$corpus"
  if FUZZ_TARGET=$target build/fuzz/bin/fuzzer "$corpus" -max_total_time="$seconds" -timeout=20 \
    -max_len=40000 -artifact_prefix="tests/fuzz/finds/$target/" 2>"$corpus.log"; then
    echo "$target: $(tail -n 1 "$corpus.log")"
  else
    echo "$target: a fault; see $corpus.log"
    failed=1
  fi
done
exit $failed
