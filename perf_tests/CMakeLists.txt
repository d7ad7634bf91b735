add_subdirectory(report)

# All that needs no Kokkos, so that no device compiler has to read its libraries.
add_library(assay_harness STATIC
  families/atomic_audit.cpp
  harness/benchmark_flags.cpp
  harness/host.cpp
  harness/options.cpp
  harness/reporters.cpp
  harness/result_file.cpp
  harness/row.cpp
  harness/runner.cpp
  harness/selection.cpp
  harness/sizes.cpp
  harness/stop_watcher.cpp
  harness/suite.cpp)
target_include_directories(assay_harness PUBLIC .)
target_compile_features(assay_harness PUBLIC cxx_std_20)
target_link_libraries(assay_harness PRIVATE
  assay_report_core assay_suite_options benchmark::benchmark CLI11::CLI11 fmt::fmt Threads::Threads)

# These run once, and optimising CLI11 and <regex> takes most of their build time.
set_property(SOURCE harness/options.cpp harness/selection.cpp PROPERTY COMPILE_OPTIONS -O0)

add_executable(assay_perf_tests
  families/scan.cpp
  families/atomic.cpp
  families/reduce.cpp
  families/stream.cpp
  families/migrate.cpp
  families/slots.cpp
  families/view.cpp
  harness/machine.cpp
  main.cpp)
target_link_libraries(assay_perf_tests PRIVATE assay_backends assay_harness assay_suite_options)
assay_install_program(assay_perf_tests)

include(cmake/BuildFacts.cmake)
include(cmake/Bench.cmake)
add_subdirectory(tests)
