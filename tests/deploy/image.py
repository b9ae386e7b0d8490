"""What deploy/docker/Dockerfile says of the image, since no engine is there to build it."""

import json
import re
from pathlib import Path

DOCKERFILE = Path("deploy/docker/Dockerfile")
_TEXT = DOCKERFILE.read_text().replace("\\\n", " ")


def _find(pattern: str) -> str:
    (found,) = re.findall(pattern, _TEXT, re.MULTILINE)
    return found


INSTALL = _find(r"^RUN .* (make install .*)")
PREFIX = _find(r"^COPY --from=build (\S+) \1$")
ENTRYPOINT = json.loads(_find(r"^ENTRYPOINT (.*)"))
PATH = _find(r"^ENV PATH=(.*)")
UID = int(_find(r"^USER (\d+):\1$"))
HOME = _find(rf"useradd --uid {UID} --home-dir (\S+)")
OWN_FOLDERS = _find(r"install -d -o emosweep -g emosweep (.*)").split()
