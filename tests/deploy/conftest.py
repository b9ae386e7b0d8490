"""`make test-deploy` runs these, and gives them its BUILD, CUDA and TOOLCHAINS."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

import pytest

import image
from sandbox import Site, output_of


@pytest.fixture(scope="session")
def prefix(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Path]:
    """Where the Dockerfile's own `make install` has put emosweep."""
    folder = tmp_path_factory.mktemp("prefix")
    output_of("sh", "-c", image.INSTALL.replace(image.PREFIX, str(folder)))
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def site(prefix: Path, tmp_path: Path) -> Iterator[Site]:
    made = Site(prefix, tmp_path)
    yield made
    made.close()


@pytest.fixture
def certificate(tmp_path: Path) -> dict[str, str]:
    """tls.crt, tls.key and ca.crt, made as docs/deploy.md says, for the chart's Service too."""
    (command,) = re.findall(r"openssl req (?:.*\\\n)*.*", Path("docs/deploy.md").read_text())
    output_of("sh", "-c", command.replace("DNS:", "DNS:emosweep,DNS:"), cwd=tmp_path)
    files = {name: (tmp_path / name).read_text() for name in ("tls.crt", "tls.key")}
    return files | {"ca.crt": files["tls.crt"]}
