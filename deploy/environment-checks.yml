# The linters, and the compiler of the fuzz targets. Users need none of it.
channels: [conda-forge]
dependencies:
  - clang-22=22.1.0
  - clang-tools=22.1.0
  - compiler-rt22=22.1.0
  - pip
  - python=3.15
  - shellcheck=0.11.0
  - pip:
      - ruff==0.17.9
