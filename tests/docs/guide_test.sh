#!/usr/bin/env bash
# Runs a guide's `sh` blocks in order, in an empty folder. The first command that fails ends it.
#
#   guide_test.sh PROGRAM GUIDE
set -euo pipefail

program=$(realpath "$1")
# shellcheck disable=SC2016
commands=$(sed -n '/^ *```sh$/,/^ *```$/{/```/!p}' "$2")
if [[ ! $commands ]]; then
  echo "$2 shows no commands" >&2
  exit 1
fi

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"

# A server must print its link, and stop cleanly. It takes a free port, as the usual one may be busy.
serve() {
  local output server link
  exec {output}< <(exec "$program" "$@" --port 0)
  server=$!
  read -r link <&"$output"
  kill "$server"
  wait "$server"
  [[ $link == http://127.0.0.1:*/#sign-in=* ]]
}

clotscan() {
  echo "\$ clotscan $*"
  if [[ $1 == serve ]]; then serve "$@"; else "$program" "$@"; fi
}

eval "$commands" </dev/null
