# Linters, and the programs that tests compare our results with. Users need none of it.
channels: [conda-forge]
dependencies:
  - clang-22=22.1.0
  - clang-tools=22.1.0
  - compiler-rt22=22.1.0
  - libparquet=25.0.0=*cpu
  - pyarrow-core=25.0.0
  - python=3.13
  - pytorch=2.14.1=cpu_mkl*
  - ruff=0.16.9
  - scikit-learn=1.9.1
  - shellcheck=0.11.0
  - transformers=5.9.0
