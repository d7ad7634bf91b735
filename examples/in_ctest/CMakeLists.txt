# An application that checks, in its own ctest, the parts of Kokkos that it relies on. It takes Assay
# from an installation in CMAKE_PREFIX_PATH.
cmake_minimum_required(VERSION 3.25)
project(InCtest LANGUAGES CXX)
find_package(Assay 0.3 REQUIRED)
enable_testing()

assay_discover_tests(FILTER "KokkosScan*:KokkosAtomicOperations*" PREFIX assay/ PROPERTIES LABELS assay)

# With a result of an earlier run on this kind of machine, a gate for its speed.
set(BASELINE "" CACHE FILEPATH "A result of: assay_perf_tests --benchmark_filter=stream/triad")
if(BASELINE)
  assay_add_speed_gate(assay/speed BASELINE "${BASELINE}" FLAGS --benchmark_filter=stream/triad)
endif()
