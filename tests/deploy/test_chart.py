import base64
import json
import re
import signal
import subprocess
from pathlib import Path

import kubernetes_validate
import pytest
import yaml

import image
from sandbox import Container, Site, output_of, wait_until

CHART = "deploy/helm/emosweep"
POD_IP = "127.0.0.1"
EVERYTHING = {
    "secrets": {"workerToken": "own-token", "database": "own-database", "tls": "own-tls"},
    "service": {"type": "LoadBalancer"},
    "ingress": {"host": "sweeps.example.org", "tlsSecret": "outer-tls", "className": "traefik"},
    "scheduler": {"args": ["--lease=30"], "storage": {"className": "fast"}, "backupClaim": "own"},
    "worker": {"advertise": True, "env": [{"name": "TZ", "value": "UTC"}]},
    "pools": {"big": {"gpus": 8, "runtimeClassName": "nvidia"}, "cpu": {"args": ["--slots=1"]}},
}


def render(values: dict) -> dict[str, dict]:
    """By kind and name."""
    text = output_of("helm", "template", "emosweep", CHART, "--values=-", input=json.dumps(values))
    return {f"{o['kind']}/{o['metadata']['name']}": o for o in yaml.safe_load_all(text) if o}


def container_of(workload: dict, secrets: dict[str, dict[str, str]], site: Site) -> Container:
    """What a kubelet would make of it."""
    pod = workload["spec"]["template"]["spec"]
    (spec,) = pod["containers"]
    assert pod["securityContext"]["runAsUser"] == image.UID

    def value_of(variable: dict) -> str:
        match variable:
            case {"valueFrom": {"secretKeyRef": {"name": name, "key": key}}}:
                return secrets[name][key]
            case {"valueFrom": {"fieldRef": {"fieldPath": "status.podIP"}}}:
                return POD_IP
        return variable["value"]

    environment = {variable["name"]: value_of(variable) for variable in spec["env"]}
    words = spec.get("command", image.ENTRYPOINT) + spec.get("args", [])
    command = [re.sub(r"\$\((\w+)\)", lambda name: environment[name[1]], word) for word in words]
    container = Container(command, environment)
    claims = [claim["metadata"] for claim in workload["spec"].get("volumeClaimTemplates", [])]
    volumes = {volume["name"]: volume for volume in pod["volumes"] + claims}
    for mount in spec["volumeMounts"]:
        files = {
            item["path"]: secrets[source["secret"]["name"]][item["key"]]
            for source in volumes[mount["name"]].get("projected", {}).get("sources", [])
            for item in source["secret"]["items"]
        }
        mounts = container.read_only if files else container.writable
        mounts[mount["mountPath"]] = site.volume(files)
    return container


def start_scheduler(objects: dict, secrets: dict, site: Site) -> Container:
    workload = objects["StatefulSet/emosweep-scheduler"]
    scheduler = container_of(workload, secrets, site)
    site.start(scheduler)
    (spec,) = workload["spec"]["template"]["spec"]["containers"]
    ports = {port["name"]: port["containerPort"] for port in spec["ports"]}
    # A worker is told the scheduler's own port for its link.
    for port in objects["Service/emosweep"]["spec"]["ports"]:
        assert port["port"] == ports[port["targetPort"]]
    for probe in ("startupProbe", "readinessProbe", "livenessProbe"):
        get = spec[probe]["httpGet"]
        address = f"{get['scheme'].lower()}://{POD_IP}:{ports[get['port']]}"
        site.wait_for(scheduler, "curl", "--fail", "--insecure", address + get["path"])
    return scheduler


@pytest.mark.parametrize("values", [{}, EVERYTHING], ids=["defaults", "everything"])
def test_it_passes_helm_and_the_schemas_of_kubernetes(values: dict, tmp_path: Path):
    (tmp_path / "values.json").write_text(json.dumps(values))
    output_of("helm", "lint", "--strict", CHART, "--values", tmp_path / "values.json")
    for made in render(values).values():
        kubernetes_validate.validate(made, "1.35", strict=True)


def test_pools_get_their_image_and_cards(prefix: Path):
    version = output_of(prefix / "bin/emosweep", "--version").strip()
    objects = render(EVERYTHING)
    for pool, form, cards in (("cpu", "cpu", None), ("gpu", "cuda", 1), ("big", "cuda", 8)):
        pod = objects[f"Deployment/emosweep-{pool}"]["spec"]["template"]["spec"]
        assert pod["containers"][0]["image"] == f"emosweep:{version}-{form}"
        assert pod["containers"][0]["resources"]["limits"].get("nvidia.com/gpu") == cards
        assert f"emosweep:{version}-{form}" in Path("deploy/docker/compose.yaml").read_text()


def test_each_release_has_a_token_of_its_own():
    assert render({})["Secret/emosweep"]["data"] != render({})["Secret/emosweep"]["data"]


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ("service.type=LoadBalancer", "set secrets.tls"),
        ("ingress.host=sweeps.example.org", "needs ingress.tlsSecret"),
        ("pools.gpu.replica=2", "replica"),
        ("secrets.database=postgresql://me:secret@host", "/secrets/database"),
    ],
)
def test_unsafe_and_misspelt_values_are_refused(setting: str, said: str):
    command = ["helm", "template", CHART, "--set", setting]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    assert ran.returncode != 0
    assert said in ran.stderr


def test_a_fresh_release_trains_and_a_deleted_pod_leaves_a_checkpoint(site: Site):
    objects = render({})
    token = base64.b64decode(objects["Secret/emosweep"]["data"]["worker.token"]).decode()
    secrets = {"emosweep": {"worker.token": token}}
    # Pods start in any order.
    worker = site.start(container_of(objects["Deployment/emosweep-cpu"], secrets, site))
    site.log_in("http://emosweep:8470", start_scheduler(objects, secrets, site))
    assert "GPU" in site.run(container_of(objects["Deployment/emosweep-gpu"], secrets, site)).stderr

    sweep = site.submit("--set=epochs=10000", "--set=patience=0")
    job = str(next(job["id"] for job in site.ask("jobs", sweep) if job["kind"] == "train"))
    wait_until("it trains", lambda: site.ask("show", job)["metrics"])
    assert not site.ask("show", job)["history"][-1]["checkpoint"]
    assert worker.stop() == 0
    wait_until("it is queued", lambda: site.ask("show", job)["state"] == "queued")
    assert site.ask("show", job)["history"][-1]["checkpoint"]


def test_it_runs_and_is_backed_up_with_tls_and_ones_own_database(site: Site, certificate: dict):
    (programs,) = site.prefix.glob("lib/emosweep/*/bin")
    script = f"""cd /tmp && echo a-password >password
        {programs}/initdb data --auth=scram-sha-256 --pwfile=password --encoding=UTF8 --no-sync &&
        exec {programs}/postgres -D data"""
    postgres = Container(["sh", "-c", script], writable={"/tmp": site.volume()})
    site.start(postgres)
    site.wait_for(postgres, f"{programs}/pg_isready")

    objects = render(EVERYTHING)
    secrets = {
        "emosweep": {"worker.token": "e" * 32},
        "own-token": {"worker.token": "t" * 32},
        "own-database": {"url": "postgresql://emosweep:a-password@localhost/postgres"},
        "own-tls": certificate,
    }
    scheduler = start_scheduler(objects, secrets, site)
    worker = container_of(objects["Deployment/emosweep-cpu"], secrets, site)
    site.start(worker)
    site.admin.read_only["/ca"] = site.volume(certificate)
    site.admin.environment["SSL_CERT_FILE"] = "/ca/ca.crt"
    site.log_in("https://emosweep:8470", scheduler)
    site.expect_a_sweep_to_finish()
    assert not (scheduler.writable[image.HOME] / "data/postgres").exists()
    assert not (worker.read_only["/etc/emosweep"] / "tls.key").exists()

    (backup,) = re.findall(r"kubectl exec \S+ -- (.*?)`", Path("docs/deploy.md").read_text())
    site.output_of(scheduler, *backup.split())
    stopped = render({"scheduler": {"stopped": True, "backupClaim": "own"}})
    empty = container_of(stopped["StatefulSet/emosweep-scheduler"], secrets, site)
    empty.writable["/backups"] = scheduler.writable["/backups"]
    idle = site.start(empty)
    site.output_of(empty, *backup.replace(" backup ", " restore ").split())
    assert (empty.writable[image.HOME] / "data/postgres").exists()
    assert idle.stop() == 128 + signal.SIGTERM
