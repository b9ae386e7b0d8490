# The compiler and libtorch of the CPU build, and the Parquet that goes with them.
# On top of environment.yml.
channels: [conda-forge]
dependencies:
  - conda-gcc-specs=16.2.0
  - gxx=16.2.0
  - libparquet=25.0.0=*cpu
  - libtorch=2.14.1=cpu_mkl*
