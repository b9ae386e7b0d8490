"""Follows docs/deploy.md, with the units' commands run as systemd would run them."""

import re
import shlex
import subprocess
from collections import defaultdict
from pathlib import Path
from string import Template

from sandbox import Container, Site

UNITS = "share/doc/emosweep/systemd"


def container_of(unit: str, etc: dict[str, str], site: Site) -> Container:
    """`etc` has the files of /etc/emosweep, of which the service sees only the certificate."""
    text = (site.prefix / UNITS / unit).read_text().replace("\\\n", " ").replace("%S", "/var/lib")
    settings = defaultdict(list)
    for name, value in re.findall(r"^(\w+)=(.*)", text, re.MULTILINE):
        settings[name].append(value)

    def read(path: str) -> str:
        return etc[path.removeprefix("/etc/emosweep/")]

    lines = settings["Environment"] + read(*settings["EnvironmentFile"]).splitlines()
    environment = dict(line.split("=", 1) for line in lines) | {"CREDENTIALS_DIRECTORY": "/run/c"}
    pairs = (credential.split(":") for credential in settings["LoadCredential"])
    writable = [f"/var/lib/{name}" for name in settings["StateDirectory"]]
    writable += settings["ReadWritePaths"] + ["/tmp"] * len(settings["DynamicUser"])
    command = Template(*settings["ExecStart"]).substitute(defaultdict(str, environment))
    return Container(
        ["tini", "--", *shlex.split(command)],
        environment,
        {path: site.volume() for path in writable},
        {
            "/run/c": site.volume({name: read(path) for name, path in pairs}),
            "/etc/emosweep": site.volume({"tls.crt": etc["tls.crt"]}),
        },
    )


def documented(file: str) -> str:
    page = Path("docs/deploy.md").read_text()
    (text,) = re.findall(rf"{re.escape(file)} <<END\n(.*?)END", page, re.DOTALL)
    return text


def test_they_pass_systemd_analyze(prefix: Path):
    units = list((prefix / UNITS).iterdir())
    assert len(units) == 2
    as_installed = ["bwrap", "--dev-bind", "/", "/", "--bind", prefix / "bin", "/usr/local/bin"]
    command = [*as_installed, "systemd-analyze", "verify", *units]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    # It only warns of a misspelt key.
    assert (ran.returncode, re.findall(".*emosweep.*", ran.stderr)) == (0, [])


def test_a_team_server_with_tls_and_a_worker_runs_a_sweep(site: Site, certificate: dict[str, str]):
    etc = certificate | {name: documented(name) for name in ("scheduler.env", "worker.env")}
    scheduler = container_of("emosweep-scheduler.service", etc, site)
    url = scheduler.environment["EMOSWEEP_URL"]
    serving = site.start(scheduler)
    site.wait_for(scheduler, "curl", "--fail", "--cacert", "/run/c/tls.crt", f"{url}/healthz")
    site.log_in(url, scheduler)
    assert "certificate" in site.run(site.admin, "emosweep", "sweeps").stderr
    site.admin.read_only["/ca"] = site.volume(certificate)
    site.admin.environment["SSL_CERT_FILE"] = "/ca/tls.crt"

    token = site.output_of(site.admin, "emosweep", "token", "create", "lab", "--worker")
    worker = container_of("emosweep-worker.service", etc | {"worker.token": token}, site)
    working = site.start(worker)
    site.expect_a_sweep_to_finish()
    assert (working.stop(), serving.stop()) == (0, 0)
