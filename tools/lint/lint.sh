#!/usr/bin/env bash
# Checks every source file. `./run lint` calls this with the linters on PATH.
#
#   lint.sh [--fix] [FILE...]
set -euo pipefail

fix=''
if [[ ${1:-} == --fix ]]; then
  fix=yes
  shift
fi
cd "$(dirname "$0")/../.."

# The files that match a pattern: among those named, or else in the whole checkout.
named=("$@")
files() { git ls-files --cached --others --exclude-standard -- "${named[@]}" | grep -E "$1" || true; }
each() { xargs --no-run-if-empty "$@"; }

web_sources='^(tools|tests)/web/.*\.(tsx?|js|css|html|json)$'
if [[ $(files "$web_sources") ]]; then
  tools/web/install_packages.sh tools/web
  tools/web/install_packages.sh tests/web
  PATH=$PWD/tests/web/node_modules/.bin:$PATH
  openapi-typescript tools/server/openapi.json --output tools/web/src/api/schema.d.ts >/dev/null
fi

if [[ $fix ]]; then
  files "$web_sources" | each prettier --log-level warn --write
  files '\.(cpp|h)$' | each clang-format -i
  files '\.py$' | each ruff format --quiet
  exit
fi

files '\.(cpp|h)$' | each clang-format --dry-run --Werror
files '(\.sh|^run|^\.ci/run)$' | each shellcheck --external-sources
files '\.py$' | each ruff format --quiet --check
files '\.py$' | each ruff check --quiet
files '^tools/.*\.py$' | each mypy --no-error-summary
files "$web_sources" | each prettier --log-level warn --check
files '/tsconfig\.json$' | each -n 1 tsc --project
files '\.tsx?$' | each eslint --config tests/web/eslint.config.js --max-warnings 0

# shellcheck source=tools/setup/clang.sh
source tools/setup/clang.sh
tidy() {
  each -n 1 -P "$(nproc)" clang-tidy --quiet -p build/lint "${toolchain[@]/#/--extra-arg=}" "$@"
}
# Sources are read one by one and without precompiled headers, so each must include what it uses.
# Tests get a header of Clang's own, which halves their time.
CONDA_PREFIX=$PWD/.envs/build cmake --preset lint >/dev/null
files '\.cpp$' | sed '/^tests\//d' | tidy
if [[ $(files '^tests/.*\.cpp$') ]]; then
  printf '#include <%s>\n' filesystem fmt/ranges.h gmock/gmock.h rapidcheck/gtest.h >build/lint/tests.h
  clang++-22 --no-default-config -std=c++20 "${toolchain[@]}" -fpch-instantiate-templates \
    -x c++-header build/lint/tests.h -o build/lint/tests.pch
  files '^tests/.*\.cpp$' | tidy --extra-arg=-include-pch --extra-arg="$PWD/build/lint/tests.pch"
fi
echo 'Lint passed'
