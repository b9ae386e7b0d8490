"""Somebody who follows the manual, with folders and an `emosweep up` of their own."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

PROGRAM = Path(os.environ["EMOSWEEP"])
SMALL = Path(__file__).with_name("small.py")


class Reader:
    def __init__(self, home: Path):
        self.home = home
        for folder in ("docs", "examples"):
            shutil.copytree(folder, home / folder, dirs_exist_ok=True)
        self.environment = {
            name: value for name, value in os.environ.items() if not name.startswith("EMOSWEEP_")
        } | {
            "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}",
            "XDG_CACHE_HOME": str(home / "cache"),
            "XDG_CONFIG_HOME": str(home / "config"),
            "XDG_DATA_HOME": str(home / "data"),
            "XDG_STATE_HOME": str(home / "state"),
            "HF_HOME": str(home / "huggingface"),
            "HF_HUB_OFFLINE": "1",
            "CUDA_VISIBLE_DEVICES": "",
            "no_proxy": "*",
        }

    @contextmanager
    def serving(self) -> Iterator[None]:
        up = [PROGRAM, "up", "--port", "0", "--json", "--log-level", "warn"]
        with subprocess.Popen(up, env=self.environment, stdout=subprocess.PIPE) as server:
            try:
                announced = json.loads(server.stdout.readline())
                self.environment["EMOSWEEP_URL"] = announced["url"]
                self.environment["EMOSWEEP_TOKEN"] = (
                    Path(announced["token_file"]).read_text().strip()
                )
                yield
            finally:
                server.terminate()

    def run(self, commands: Iterable[str], *, small: bool = False) -> None:
        """In one shell, until one fails. pytest then shows them, with their output."""
        script = ["set -o errexit -o nounset -o pipefail -o verbose"]
        if small:
            script.append(f"emosweep() {{ '{sys.executable}' '{SMALL}' \"$@\"; }}")
        # Without the braces, errexit would let the first half of `a && b` fail.
        script += [f"{{ {command}\n}}; test $? = 0" for command in commands]
        shell = subprocess.run(
            ["bash", "-c", "\n".join(script)],
            cwd=self.home,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stderr=subprocess.STDOUT,
            timeout=240,
        )
        assert shell.returncode == 0
