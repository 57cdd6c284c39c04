#!/usr/bin/env bash
# Times Clotscan beside its peers. `./run bench` calls this.
#
#   bench.sh BUILD_DIR [SUITE...] [OPTION...]     --help lists the suites and options
set -euo pipefail

root=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tools/setup/environments.sh
source "$root/tools/setup/environments.sh"

use_environment bench "$root/tools/bench/environment.yml"
exec python -E -s "$root/tools/bench/main.py" "$@"
