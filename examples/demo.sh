#!/usr/bin/env bash
# demo.sh EMOSWEEP [DATA]
# Starts everything in a temporary folder, runs an ablation and prints its table. Your own login and
# data are left alone.
set -euo pipefail

emosweep=$1
examples=$(dirname "$0")
data=${2:-$examples/sample.csv} sweep=$examples/meld.yaml
name=$(basename "$data" .csv)
if [[ -z ${2:-} ]]; then
  sweep=$examples/sample.yaml
  echo "The sample is small and model-labelled: its scores show the workflow, not the model."
fi

folder=$(mktemp -d)
export XDG_CONFIG_HOME=$folder/config
unset EMOSWEEP_URL EMOSWEEP_TOKEN
mkfifo "$folder/announcement"
chmod o+x "$folder" # For PostgreSQL, should it have to run as another user.
"$emosweep" up --dir "$folder/data" --port 0 >"$folder/announcement" 2>"$folder/log" &
server=$!
trap 'kill "$server" 2>/dev/null || true; wait "$server" || true; rm -rf "$folder"' EXIT
if ! read -r address <"$folder/announcement"; then
  cat "$folder/log" >&2
  exit 1
fi

if [[ ! -e $data && $data =~ ^(meld|emorynlp|dailydialog)$ ]]; then
  "$emosweep" dataset fetch "$data"
else
  "$emosweep" dataset add "$name" "$data"
fi
echo
"$emosweep" submit "$sweep" --set dataset="'$name'" --set name="'$name-ablation'" --wait
echo
echo "$address"
if [[ -t 0 && -t 1 ]]; then
  echo "In another terminal, try: XDG_CONFIG_HOME=$XDG_CONFIG_HOME $emosweep jobs 1"
  echo "Ctrl-C stops the demo and deletes its data."
  trap 'exit 0' INT
  wait "$server"
fi
