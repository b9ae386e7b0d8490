# The compilers and libtorch of the CUDA build (6 GB), and the Parquet that goes with them.
# On top of environment.yml.
channels: [conda-forge]
dependencies:
  - conda-gcc-specs=15.3.0
  - cuda-cudart-dev
  - cuda-libraries-dev
  - cuda-nvcc
  - cuda-nvtx-dev
  - cuda-version=13.0
  - gxx=15.3.0
  - libparquet=24.0.0=*cpu
  - libtorch=2.10.0=cuda130*
  - nccl=2.29.3.1
