# The linters that `./run lint` calls.
name: clotscan-lint
channels:
  - conda-forge
dependencies:
  - clang-tools=22
  - clang=22
  - mypy=2
  - ruff=0.16
  - shellcheck=0.11
