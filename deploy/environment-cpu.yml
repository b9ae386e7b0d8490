# The compiler and libtorch of the CPU build, on top of environment.yml.
channels: [conda-forge]
dependencies:
  - conda-gcc-specs=15.3.0
  - gxx=15.3.0
  - libtorch=2.14.1=cpu_mkl*
