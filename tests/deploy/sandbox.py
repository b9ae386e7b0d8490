"""Containers without an engine.

Each has a read-only root with the system's /usr and an installed emosweep, but neither the checkout
nor a toolchain, and runs as an ordinary user. Those of one site share a network of their own, in
which every host name is loopback.
"""

import json
import os
import shutil
import signal
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import mkdtemp

import image

PATIENCE = 180
HOSTS = "localhost scheduler emosweep sweeps.example.org"


def output_of(*command: str | Path, **options: object) -> str:
    ran = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert ran.returncode == 0, f"{command}\n{ran.stdout}{ran.stderr}"
    return ran.stdout


def wait_until(what: str, holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline, f"waited in vain until {what}"
        time.sleep(0.1)


@dataclass
class Container:
    command: list[str]
    environment: dict[str, str] = field(default_factory=dict)
    writable: dict[str, Path] = field(default_factory=dict)
    read_only: dict[str, Path] = field(default_factory=dict)
    hostname: str = "localhost"


class Running:
    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen(command)

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        """Signals its first process, as an engine does."""
        outer = self.process.pid
        os.kill(int(Path(f"/proc/{outer}/task/{outer}/children").read_text()), how)
        return self.process.wait(PATIENCE)


class Site:
    def __init__(self, prefix: Path, folder: Path) -> None:
        self.prefix, self.folder = prefix, folder
        self.examples = f"{prefix}/share/doc/emosweep/examples"
        self.running: list[Running] = []
        self.network = subprocess.Popen(
            ["unshare", "--map-root-user", "--net", "sh", "-c", "ip link set lo up && echo && cat"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self.network.stdout.readline(), "user namespaces are forbidden, or `ip` is missing"
        self.admin = Container([], writable={image.HOME: self.volume(), "/tmp": self.volume()})

    def close(self) -> None:
        for container in self.running:
            container.process.kill()
            container.process.wait()
        self.network.communicate()

    def volume(self, files: dict[str, str] | None = None) -> Path:
        folder = Path(mkdtemp(dir=self.folder))
        for name, text in (files or {}).items():
            (folder / name).write_text(text)
        return folder

    def start(self, container: Container) -> Running:
        self.running.append(Running(self._wrap(container, container.command)))
        return self.running[-1]

    def run(self, container: Container, *command: str) -> subprocess.CompletedProcess[str]:
        """Another command, or else its own, with the container's files and environment."""
        whole = self._wrap(container, list(command) or container.command)
        return subprocess.run(whole, capture_output=True, text=True, check=False, timeout=PATIENCE)

    def output_of(self, container: Container, *command: str) -> str:
        ran = self.run(container, *command)
        assert ran.returncode == 0, f"{command}\n{ran.stdout}{ran.stderr}"
        return ran.stdout

    def wait_for(self, container: Container, *probe: str) -> None:
        def passes() -> bool:
            assert self.running[-1].process.poll() is None, "it has exited"
            return self.run(container, *probe).returncode == 0

        wait_until(f"{probe} passes", passes)

    def ask(self, *words: str) -> dict | list:
        return json.loads(self.output_of(self.admin, "emosweep", *words, "--json"))

    def log_in(self, url: str, scheduler: Container) -> None:
        token = self.output_of(scheduler, "cat", "/var/lib/emosweep/data/admin.token")
        self.admin.environment |= {"EMOSWEEP_URL": url, "EMOSWEEP_TOKEN": token}

    def submit(self, *more: str) -> str:
        self.ask("dataset", "add", "sample", f"{self.examples}/sample.csv")
        return str(self.ask("submit", f"{self.examples}/sample.yaml", "--set=seeds=1", *more)["id"])

    def expect_a_sweep_to_finish(self) -> None:
        rows = self.ask("report", self.submit("--set=epochs=2", "--wait"))["rows"]
        assert [row["n"] for row in rows] == [1, 1, 1, 1]

    def _wrap(self, container: Container, command: list[str]) -> list[str]:
        passwd = f"emosweep:x:{image.UID}:{image.UID}::{image.HOME}:/bin/sh\n"
        etc = self.volume({"passwd": passwd, "hosts": f"127.0.0.1 {HOSTS}\n"})
        read_only = {
            **{path: path for path in ("/usr", "/bin", "/lib", "/lib64", "/sys", self.prefix)},
            **{f"/etc/{file.name}": file for file in etc.iterdir()},
            image.PREFIX: self.prefix,
            "/tools/tini": shutil.which("tini"),
        } | container.read_only
        environment = {"PATH": f"{image.PATH}:/tools", "HOME": image.HOME} | container.environment
        words = f"""nsenter --target {self.network.pid} --user --net --preserve-credentials
            bwrap --unshare-user --uid {image.UID} --gid {image.UID} --cap-drop ALL --unshare-ipc
            --unshare-pid --as-pid-1 --die-with-parent --unshare-uts --hostname {container.hostname}
            --proc /proc --dev /dev --clearenv --chdir /""".split()
        for flag, mounts in (("--bind", container.writable), ("--ro-bind", read_only)):
            for inside, outside in mounts.items():
                words += [flag, str(outside), str(inside)]
        for name, value in environment.items():
            words += ["--setenv", name, value]
        return [*words, "--remount-ro", "/", *command]
