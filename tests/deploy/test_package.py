import os
import re
import shutil
import stat
import tarfile
from pathlib import Path

import pytest

from sandbox import Site, output_of

CHANNEL = Path(os.environ["BUILD"], "channel").resolve()


@pytest.mark.usefixtures("prefix")
def test_the_package_is_for_all_users_and_names_no_folder_of_this_machine():
    ours = [Path.cwd(), CHANNEL.parent, Path(os.environ["TOOLCHAINS"]).resolve()]
    with tarfile.open(*CHANNEL.glob("linux-64/*.tar.bz2")) as package:
        assert "bin/emosweep-trainer" in package.getnames()
        for member in package:
            assert member.mode & stat.S_IROTH, member.name
            content = package.extractfile(member).read()
            for folder in ours:
                assert not re.findall(re.escape(bytes(folder)) + b"/[ -~]*", content), member.name


def test_make_install_runs_a_sweep_and_serves_the_web_app_without_the_checkout(site: Site):
    for gone in ("Makefile", os.environ["TOOLCHAINS"] + "/package"):
        assert Path(gone).exists()
        assert site.run(site.admin, "test", "-e", str(Path(gone).resolve())).returncode == 1
    site.admin.command = ["emosweep", "up"]
    site.start(site.admin)
    site.wait_for(site.admin, "emosweep", "sweeps")
    site.expect_a_sweep_to_finish()
    assert "<script" in site.output_of(site.admin, "curl", "--fail", "http://localhost:8470/")


def test_the_package_runs_the_demo_from_a_new_environment(site: Site, tmp_path: Path):
    site.prefix = tmp_path / "environment"
    installer = shutil.which("micromamba") or shutil.which("mamba") or "conda"
    channels = ["--override-channels", "--channel", CHANNEL.as_uri(), "--channel", "conda-forge"]
    output_of(installer, "create", "--yes", "--prefix", site.prefix, *channels, "emosweep")
    try:
        demo = f"{site.prefix}/share/doc/emosweep/examples/demo.sh"
        table = site.output_of(site.admin, demo, "emosweep")
    finally:
        shutil.rmtree(site.prefix)
    assert re.search(r"no-diagru +3 +[0-9.]+ +[0-9.]+ ± ", table)
