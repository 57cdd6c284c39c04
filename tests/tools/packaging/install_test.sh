#!/usr/bin/env bash
# Installs a build and moves it. The program and the example must then agree on a Parquet file,
# which each can read only by finding its module.
#
#   install_test.sh BUILD_DIR
set -euo pipefail

build_dir=$1
source_dir=$(realpath "$(dirname "$0")/../../..")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"

cmake --install "$build_dir" --prefix "$scratch/first" >/dev/null
mv first moved
diff <(ls moved/bin) <(echo clotscan)
if grep -rF "$source_dir/" moved/lib/cmake; then
  echo 'The CMake package names paths of this build' >&2
  exit 1
fi

cmake -S moved/share/clotscan/example -B example -G Ninja \
  -DCMAKE_PREFIX_PATH="$scratch/moved;$CONDA_PREFIX"
cmake --build example

moved/bin/clotscan generate 50 -o reports.parquet
LD_DEBUG=files LD_DEBUG_OUTPUT=program.log moved/bin/clotscan classify reports.parquet >classes.csv
LD_DEBUG=files LD_DEBUG_OUTPUT=example.log example/example reports.parquet >example.csv
grep "calling init: $scratch/moved/.*clotscan_parquet.so" program.log.*
grep "calling init: $scratch/moved/.*clotscan_parquet.so" example.log.*
diff <(tail -n +2 classes.csv | cut -d , -f 1,2) example.csv
[[ $(wc -l <example.csv) == 50 ]]

# The manual shows this very example.
# shellcheck disable=SC2016
diff <(sed -n '/^```cpp$/,/^```$/{//!p}' "$source_dir/docs/install.md") \
  moved/share/clotscan/example/example.cpp
