# The command that users run, with warnings as errors: g++, Release, the provisioned Kokkos.
# The parameter changes no code: g++ collects its garbage later, which saves a tenth of its time.
cmake --preset default -DASSAY_WERROR=ON -DCMAKE_CXX_FLAGS=--param=ggc-min-heapsize=2000000
cmake --workflow --preset test
