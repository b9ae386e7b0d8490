#!/usr/bin/env bash
# run.sh BUILD SECONDS TARGET
# Fuzzes one target, from its seeds and from what earlier runs have found.
set -euo pipefail

build=$(realpath "$1") seconds=$2 target=$3
tests=$(realpath "$(dirname "$0")/..")
mkdir -p "$build/found/$target"
cd "$build/found/$target"
if [[ $target == pickle ]]; then
  cmake -E tar xf "$tests/vectors/pickles-numpy2.zip"
else
  cp "$tests/fuzz/seeds/$target"/* .
fi
log=$build/$target.log
if ! "$build/bin/fuzz-$target" . -max_total_time="$seconds" -timeout=10 \
  -artifact_prefix="$build/$target-" >"$log" 2>&1; then
  grep -Ev '^#[0-9]+[[:space:]]+[A-Za-z]+ +cov' "$log" >&2
  exit 1
fi
echo "$target: $(tail -n 1 "$log")"
