"""Types into real shells, which load the installed scripts by themselves where they can."""

import os
import pty
import re
import select
import subprocess
from pathlib import Path

import pytest

from sandbox import PATIENCE, output_of

SHELLS = {
    "bash": ("bash --norc", "source $PREFIX/share/bash-completion/completions/emosweep"),
    "zsh": ("zsh -f", "fpath+=$PREFIX/share/zsh/site-functions; autoload compinit; compinit -Du"),
    "fish": ("fish --no-config", "set fish_complete_path $PREFIX/share/fish/vendor_completions.d"),
}
LINES = {
    "repr\t": "reproduce",
    "dataset insp\t": "dataset inspect",
    "report --base\t": "report --baseline",
    "report 1 --format lat\t": "report 1 --format latex",
    "slurm --scr\t": "slurm --scratch",
    "submit --wait my-sw\t": "submit --wait my-sweep.yaml",
    "dataset add --encoding utf-8 --neu\t": "dataset add --encoding utf-8 --neutral",
}


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_commands_flags_choices_and_files(shell: str, prefix: Path, tmp_path: Path):
    (tmp_path / "my-sweep.yaml").touch()
    program, setup = SHELLS[shell]
    keyboard, terminal = pty.openpty()
    path = f"{prefix}/bin:{os.environ['PATH']}"
    process = subprocess.Popen(
        ["setsid", "--ctty", *program.split()],
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
        cwd=tmp_path,
        env={"PATH": path, "PREFIX": prefix, "HOME": tmp_path, "TERM": "dumb"},
    )

    def enter(keys: str) -> str:
        os.write(keyboard, keys.encode() + b"\r")
        screen = b""
        while not (printed := re.search(rb"<<(.*)>>", screen)):
            assert select.select([keyboard], [], [], PATIENCE)[0], screen
            screen += os.read(keyboard, 4096)
        return printed[1].decode()

    try:
        (tmp_path / "say").write_text('shift; echo "<<$*>>"')
        enter(f"{setup}; {'bindkey -e; ' * (shell == 'zsh')}sh say ready")
        # Ctrl-A goes back to the line's start.
        completed = {typed: enter(f"emosweep {typed}\x01sh say ") for typed in LINES}
    finally:
        process.kill()
        process.wait()
    assert completed == LINES


def test_every_command_is_offered_and_is_on_its_page(prefix: Path):
    emosweep = prefix / "bin/emosweep"
    listed = re.findall(r"^  (\w+) ", output_of(emosweep, "--help"), re.MULTILINE)
    offered = re.findall(r"^(\w+)\t", output_of(emosweep, "complete", input="\n"), re.MULTILINE)
    assert offered == listed
    assert "submit" in offered
    page = Path("docs/commands.md").read_text()
    assert [command for command in offered if not re.search(f"`{command}[` ]", page)] == []
