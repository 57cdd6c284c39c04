#!/usr/bin/env bash
# Runs one project of playwright.config.ts against a build. Exit 77 tells ctest of a skip.
#
#   run_tests.sh BUILD_DIR logic|chromium [PLAYWRIGHT_ARGS...]
set -euo pipefail

build_dir=$(realpath "$1")
project=$2
cd "$(dirname "$0")"

if [[ $project == chromium ]]; then
  CHROMIUM=$(type -P chromium || type -P chromium-browser || type -P google-chrome) || {
    echo 'Skipped: the page tests need Chromium on PATH (on Debian: apt-get install chromium)'
    exit 77
  }
  export CHROMIUM
fi

../../tools/web/install_packages.sh .
export PATH=$build_dir/bin:$PATH TEST_RESULTS=$build_dir/tests/web/$project
exec node_modules/.bin/playwright test --project="$project" "${@:3}"
