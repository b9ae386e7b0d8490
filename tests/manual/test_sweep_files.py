from pathlib import Path

import yaml

from pages import PAGES, blocks_of
from reader import Reader


def test_every_whole_sweep_file_passes_a_dry_run(regular: Reader):
    files = [*Path("examples").glob("*.yaml"), *Path("docs").glob("*/*.yaml")]
    for page in PAGES:
        for number, block in enumerate(blocks_of(page, "yaml"), start=1):
            if {"dataset", "model"} <= set(yaml.safe_load(block)):
                files.append(regular.home / f"{page.stem}-{number}.yaml")
                files[-1].write_text(block)
    regular.run(f"emosweep submit '{file}' --dry-run >/dev/null" for file in files)
