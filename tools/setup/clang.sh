# shellcheck shell=bash
# Flags that show Clang the headers and libraries that the build's own compiler finds by itself.
# The caller is in the checkout's root.
# shellcheck disable=SC2034
toolchain=("--gcc-install-dir=$(dirname "$(g++ -print-libgcc-file-name)")"
  "--sysroot=$(g++ -print-sysroot)" "-idirafter$PWD/.envs/build/include")
