#!/usr/bin/env bash
# Makes a conda package of a finished build, and prints its path. `./run package` calls this.
#
#   package.sh BUILD_DIR
set -euo pipefail

root=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tools/setup/environments.sh
source "$root/tools/setup/environments.sh"

build_dir=$1
built_with=$root/.envs/build
channel=$root/build/package

# The libraries in environment.yml, but for two that are compiled in and that no header names.
libraries() {
  sed -n '/# Libraries/,/# Tests/s/^ *- //p' "$root/environment.yml" | grep -vE '^(cli11|cpp-httplib)='
}

# The version and the build of a package in the build's environment.
installed() {
  find "$built_with/conda-meta" -printf '%f\n' | sed -nE "s/^$1-([^-]+)-([^-]+)\.json$/\1 \2/p"
}

# Each library that the build used adds, from `host`, the range of versions that can replace it.
# `run` adds what environment.yml asks for beyond that, such as builds for the CPU.
requirements() {
  local library
  echo 'requirements:'
  echo '  host:'
  for library in $(libraries); do echo "    - ${library%%=*} ==$(installed "${library%%=*}")"; done
  echo '  run:'
  libraries | sed -E 's/(\.\*)?(=|$)/ /2; s/=([0-9.]*[0-9])(\.\*)?/ \1.*/; s/^/    - /'
  echo "    - libgcc >=$(installed gxx | cut -d . -f 1)"
  echo "    - libstdcxx >=$(installed gxx | cut -d . -f 1)"
  echo "    - __glibc >=$(installed 'sysroot_[^-]+-[^-]+' | cut -d ' ' -f 1)"
}

use_environment packaging "$root/tools/packaging/environment.yml"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/recipe"
cat "$root/tools/packaging/recipe.yaml" <(requirements) >"$scratch/recipe/recipe.yaml"

echo 'Making the package, and trying it in a new environment' >&2
CLOTSCAN_VERSION=$("$build_dir/bin/clotscan" --version | cut -d ' ' -f 2)
export CLOTSCAN_VERSION CLOTSCAN_BUILD_DIR=$build_dir CLOTSCAN_CMAKE=$built_with/bin/cmake
quietly rattler-build build --recipe "$scratch/recipe" --channel conda-forge \
  --output-dir "$scratch/output" --no-include-recipe
package=$(echo "$scratch"/output/linux-*/clotscan-*.conda)

quietly rattler-build package extract "$package" --dest "$scratch/contents"
if grep -rlF -e "$root/" -e "$scratch" "$scratch/contents" >&2; then
  echo 'run: the files above hold paths of this machine; see CLOTSCAN_RELATIVE_PATHS' >&2
  exit 1
fi

rm -rf "$channel"
mkdir -p "$channel"
cp -r --no-preserve=mode "$scratch"/output/{linux-*,noarch} "$channel"
echo "$channel/${package#"$scratch/output/"}"
