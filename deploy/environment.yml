# What every build needs. `make` installs it together with environment-cpu.yml or
# environment-cuda.yml.
channels: [conda-forge]
dependencies:
  - ccache=4.14
  - cli11=2.7.2
  - cmake=4.4.4
  - cppzmq=4.11.0
  - cpr=1.14.2
  - fmt=12.1.0
  - gtest=1.18.0
  - icu=78.3
  - libarchive=3.8.9
  - libboost-devel=1.91.0
  - libpqxx=8.0.1
  - mold=2.40.4
  - ninja=1.13.2
  - nlohmann_json=3.12.0
  - onednn=3.13.4=omp*
  - openssl=3.6.5
  - pcre2=10.47
  - postgresql=18.6
  - prometheus-cpp=1.3.0
  - simdjson=4.6.11
  - spdlog=1.17.0
  - yaml-cpp=0.8.0
