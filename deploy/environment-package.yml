# What makes the conda package from a build.
channels: [conda-forge]
dependencies:
  - bzip2=1.0.8
  - jq=1.8.2
  - patchelf=0.19.2
