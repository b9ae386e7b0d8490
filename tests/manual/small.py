"""Stands in for `emosweep` on the pages whose sweeps would take hours.

A sweep is dry-run as it is written, and then run to its end with one seed, one epoch and two
configs a variant, so that later commands find results. `reproduce` then also leaves out the
ablations. `extend` is only dry-run.
"""

import json
import os
import subprocess
import sys

PROGRAM = os.environ["EMOSWEEP"]


def ask(*words: str):
    return json.loads(subprocess.check_output([PROGRAM, *words, "--json"]))


words = sys.argv[1:]
if words[0] not in ("submit", "reproduce", "extend") or "--dry-run" in words:
    os.execv(PROGRAM, [PROGRAM, *words])

jobs = ask(*words, "--dry-run")["jobs"]
if words[0] != "extend":
    changes = ["seeds=1", "epochs=1", "run_cap=2"]
    if any("hidden_size" in job["settings"] for job in jobs):
        changes.append("hidden_size=16")
    if words[0] == "reproduce":
        changes.append("variants={full: {}}")
    subprocess.check_call([PROGRAM, *words, *(f"--set={change}" for change in changes)])
    for sweep in ask("sweeps"):
        ask("watch", str(sweep["id"]))
