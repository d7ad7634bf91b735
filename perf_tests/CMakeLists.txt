# assay_perf_tests. The folders harness and report are added from the top, as parts of Assay::bench.
add_subdirectory(native)
add_subdirectory(families)

include(cmake/Bench.cmake)
add_subdirectory(tests)
