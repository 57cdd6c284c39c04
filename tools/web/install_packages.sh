#!/usr/bin/env bash
# install_packages.sh FOLDER installs the folder's npm packages, unless its lock file is installed.
set -euo pipefail
cd "$1"

# Builds, tests and linters may ask at the same time.
exec 9<package.json
flock 9
if ! cmp -s package-lock.json node_modules/.installed-lock.json; then
  echo "Installing the npm packages of $PWD; this happens once" >&2
  npm ci --include=dev --loglevel=error >/dev/null
  cp package-lock.json node_modules/.installed-lock.json
fi
