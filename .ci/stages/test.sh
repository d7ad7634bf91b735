# The command that users run, with warnings as errors: g++, Release, the provisioned Kokkos.
cmake --preset default -DASSAY_WERROR=ON
cmake --workflow --preset test
