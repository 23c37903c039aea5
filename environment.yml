# What ./ecbench installs into .conda/ where it cannot have Debian's packages. conda-forge has no CLN, and
# the Python packages come from PyPI (workflow/requirements/).
name: ecbench
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - cxx-compiler
  - cmake>=3.20
  - ninja
  - gmp
  - ntl
  - benchmark
  - yaml-cpp
  - cli11
  - nlohmann_json>=3.11
  - gtest
  - openssl>=3
  - nettle
  - libgcrypt
