import json
import signal
from collections import defaultdict
from pathlib import Path

import pytest

import image
from sandbox import Container, Site, output_of


@pytest.fixture(scope="module")
def services() -> dict:
    command = "docker-compose --file deploy/docker/compose.yaml --profile gpu config --format json"
    return json.loads(output_of(*command.split()))["services"]


@pytest.fixture
def containers(services: dict, site: Site) -> dict[str, Container]:
    volumes = defaultdict(site.volume)
    made = {}
    for name, service in services.items():
        container = Container(image.ENTRYPOINT + service["command"])
        container.hostname = service.get("hostname", name)
        container.writable = {path: site.volume() for path in service["tmpfs"]}
        for mount in service["volumes"]:
            assert mount["target"] in image.OWN_FOLDERS, "a new volume would be root's"
            mounts = container.read_only if mount.get("read_only") else container.writable
            mounts[mount["target"]] = volumes[mount["source"]]
        made[name] = container
    return made


def test_the_dockerfile_passes_hadolint_and_is_the_one_that_is_built(services: dict):
    output_of("hadolint", image.DOCKERFILE)
    for name in ("scheduler", "gpu-worker"):
        build = services[name]["build"]
        assert Path(build["context"], build["dockerfile"]).samefile(image.DOCKERFILE)


def test_only_loopback_is_published(services: dict):
    ports = [port for service in services.values() for port in service.get("ports", [])]
    assert [port["host_ip"] for port in ports] == ["127.0.0.1"]


def test_it_comes_up_from_nothing_and_again_after_a_kill(
    services: dict, containers: dict[str, Container], site: Site
):
    scheduler = containers["scheduler"]
    _, *health_check = services["scheduler"]["healthcheck"]["test"]
    first = site.start(scheduler)
    site.wait_for(scheduler, *health_check)
    worker = site.start(containers["cpu-worker"])
    site.log_in(f"http://localhost:{services['scheduler']['ports'][0]['target']}", scheduler)
    site.expect_a_sweep_to_finish()

    first.stop(signal.SIGKILL)
    second = site.start(scheduler)
    site.wait_for(scheduler, *health_check)
    assert len(site.ask("sweeps")) == 1
    assert "GPU" in site.run(containers["gpu-worker"]).stderr
    assert (worker.stop(), second.stop()) == (0, 0)
