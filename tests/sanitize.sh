#!/usr/bin/env bash
# sanitize.sh BUILD JOBS
# Runs the tests of a sanitized build, and fails if any process that they start makes a report.
set -euo pipefail

reports=$1/reports
rm -rf "$reports"
mkdir "$reports"
export ASAN_OPTIONS=log_path=$reports/address UBSAN_OPTIONS=log_path=$reports/undefined
TSAN_OPTIONS="log_path=$reports/thread suppressions=$(realpath "$(dirname "$0")/thread.supp")"
export TSAN_OPTIONS EMOSWEEP_SEEDS=100
unset EMOSWEEP_ORACLE_PYTHON

# It spends its time waiting for Slurm's clock.
left_out='NOT_BUILT|Slurm.AJobOutlasts'
# It would repeat the other tests' commands, for minutes.
left_out+='|^Manual'

# Under ThreadSanitizer no process has a single thread, which root needs to start PostgreSQL.
launcher=()
if [[ $1 == *-thread ]]; then
  launcher=(unshare --map-user 1000 --map-group 1000) left_out+='|UpRunsAsRoot'
fi

status=0
"${launcher[@]}" ctest --test-dir "$1" -j "$2" --output-on-failure -E "$left_out" || status=$?
if grep -r -h -A 30 -e 'Sanitizer: ' -e 'runtime error' "$reports"; then
  status=1
fi
exit "$status"
