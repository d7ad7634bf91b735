# All that Assay needs but Kokkos and a compiler, from conda-forge, without root:
#   micromamba create -y -f environment.yml && micromamba activate assay
# conda and mamba read it too. Compile Assay with the compiler that built your Kokkos.
name: assay
channels:
  - conda-forge
  - nodefaults
dependencies:
  - benchmark>=1.7
  - cli11>=2.1
  - cmake>=3.25.2
  - fmt>=9
  - gtest>=1.12 # With GoogleMock.
  - make
  - rapidjson
