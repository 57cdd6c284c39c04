#!/usr/bin/env bash
# Every relative link in the README and the manual must name a file, and its anchor a heading.
#
#   links_test.sh SOURCE_DIR
# shellcheck disable=SC2016
set -euo pipefail
shopt -s globstar
cd "$1"

prose() { sed '/^ *```/,/^ *```$/d' "$1"; }

links() { prose "$1" | sed 's/`[^`]*`//g' | grep -oP '\]\(\K(?![a-z]+:)[^)]+'; }

# As GitHub makes them from headings.
anchors() { prose "$1" | sed -nE '/^#+ /{s/^#+ //; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/p}'; }

checked=0
broken=0
for page in README.md docs/**/*.md; do
  while IFS='#' read -r path anchor; do
    target=$page
    [[ ! $path ]] || target=$(dirname "$page")/$path
    checked=$((checked + 1))
    if [[ ! -e $target ]]; then
      echo "$page: there is no $path"
    elif [[ $anchor ]] && ! grep -qxF -- "$anchor" < <(anchors "$target"); then
      echo "$page: $target has no heading for #$anchor"
    else
      continue
    fi
    broken=$((broken + 1))
  done < <(links "$page")
done
echo "$broken of $checked links are broken"
((checked > 0 && broken == 0))
