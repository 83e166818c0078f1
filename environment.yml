# ./run installs these in .env. It reads one package a line.
name: scree
channels:
  - conda-forge
dependencies:
  # Building
  - cxx-compiler=2.0
  - gxx=15.3
  - cmake=4.4
  - ninja=1.13
  - ccache=4.14
  # The library
  - cpp-expected=1.3
  - fmt=12.2
  - libhwy=1.4
  - jolt-physics=5.5
  - libtiff=4.7
  - libpng=1.6
  - libjpeg-turbo=3
  - assimp=6.0
  - nlohmann_json=3.12
  - zstd=1.5
  # The program
  - cli11=2.7
  - glfw=3.5
  - glm=1.0
  - imgui=1.92
  - libvulkan-headers=1.4 # imgui's CMake package asks for them.
  - libgl-devel=1.7
  - libegl-devel=1.7
  - libopengl-devel=1.7
  # Tests, benchmarks and linters
  - gtest=1.17
  - rapidcheck=2023.4
  - benchmark=1.9
  - voro=0.4.6 # A peer in the benchmarks.
  - clang-tools=22.1
  - clang-22=22.1 # clang-tidy needs its built-in headers.
  - compiler-rt22=22.1 # libFuzzer and the sanitizers.
  - shellcheck=0.11
  - python=3.13 # Runs the example that drives the rover.
  - jsonschema=4 # Checks the built-in content against the schemas.
  - ruff=0.16
  - mypy=1.20
