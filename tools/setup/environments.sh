# shellcheck shell=bash
# Conda environments, kept in .envs/ inside the checkout. The caller sets $root.
: "${root:?}"

# Runs a command, and shows what it printed only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) || {
    echo "$output" >&2
    return 1
  }
}

# Gets micromamba from its makers' releases, and checks it against their checksum.
download_micromamba() {
  local target=$1 url expected
  url=https://github.com/mamba-org/micromamba-releases/releases/download/2.3.3-0/micromamba-linux
  case $(uname -m) in
    x86_64) url+=-64 ;;
    *) url+=-$(uname -m) ;;
  esac
  echo 'Downloading micromamba' >&2
  mkdir -p "$(dirname "$target")"
  if ! curl -fsSL "$url" -o "$target.part" || ! expected=$(curl -fsSL "$url.sha256"); then
    echo "run: cannot download $url; put micromamba, mamba or conda on PATH" >&2
    return 1
  fi
  if ! sha256sum --check --status <<<"${expected%% *}  $target.part"; then
    echo "run: $url does not match its checksum; try again" >&2
    return 1
  fi
  chmod +x "$target.part"
  mv "$target.part" "$target"
}

find_installer() {
  local own=$root/.envs/micromamba
  type -P micromamba || type -P mamba || type -P conda || {
    [[ -x $own ]] || download_micromamba "$own" || return
    echo "$own"
  }
}

# use_environment NAME FILE puts .envs/NAME on PATH, after making it anew if FILE has changed.
use_environment() {
  local prefix=$root/.envs/$1 file=$2 installer
  if ! cmp -s "$file" "$prefix/environment.yml"; then
    installer=$(find_installer)
    echo "Installing the $1 environment into $prefix; this happens once" >&2
    rm -rf "$prefix"
    quietly "$installer" env create --yes --prefix "$prefix" --file "$file"
    cp "$file" "$prefix/environment.yml"
  fi
  export PATH=$prefix/bin:$PATH CONDA_PREFIX=$prefix
  # A caller's own compiler settings would mix another toolchain with these libraries.
  unset CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS
}
