# What building and testing Clotscan needs. The linters and the benchmark's peers have
# environments of their own, in tools/lint/ and tools/bench/.
name: clotscan
channels:
  - conda-forge
dependencies:
  # Toolchain
  - gxx=15
  - cmake=4
  - ninja=1
  - ccache=4
  - pkg-config=0.29
  - nodejs=26
  # Libraries
  - cli11=2.7
  - cpp-httplib=0.43
  - expat=2
  - fmt=12
  - icu=78
  - libarrow=25.0=*cpu
  - libcurl=8
  - libfaiss=1.10.*=cpu_openblas*
  - libhwy=1.4
  - libparquet=25.0
  - libsentencepiece=0.2
  - libsodium=1.0
  - libsqlite=3
  - libsvm=337
  - libtorch=2.13.*=cpu_generic*
  - libxgboost=3.4.*=cpu*
  - minizip=4
  - nlohmann_json=3.12
  - openssl=3
  - simdjson=4.6
  - sqlitecpp=3.3
  - zlib=1.3
  # Tests
  - gtest=1.17
  - rapidcheck=2023.4.13
