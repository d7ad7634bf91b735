add_test(NAME benchmarks.every_row_validates COMMAND assay_perf_tests --assay_quick)

add_test(NAME benchmarks.spellings_are_quoted_from_the_rows
  COMMAND "${CMAKE_COMMAND}" "-Dproject=${PROJECT_SOURCE_DIR}"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/CheckSpellings.cmake")

function(assay_add_benchmark_test case)
  add_test(NAME benchmarks.${case}
    COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/command_line_test.sh" ${case}
            $<TARGET_FILE:assay_perf_tests> $<TARGET_FILE:assay_report> ${ARGN})
endfunction()

foreach(case IN ITEMS usage flags_in_any_order row_names result_file bytes_counted small_sizes
                      spellings latency full_disk against health health_examples killed_run
                      one_file_for_two dry_run soak)
  assay_add_benchmark_test(${case})
endforeach()
list(GET ASSAY_BACKENDS 0 backend)
assay_add_benchmark_test(native_rows ${backend})
assay_add_benchmark_test(memory_pattern ${backend})
assay_add_benchmark_test(bench_and_baseline "${CMAKE_COMMAND}")
if(backend STREQUAL "OPENMP")
  assay_add_benchmark_test(thread_limit)
endif()
if(backend MATCHES "OPENMP|THREADS|SERIAL")
  assay_add_benchmark_test(ranks_share_cores)
  assay_add_benchmark_test(share_of_triad)
  if(NOT ASSAY_SANITIZE) # ASan reserves terabytes of addresses.
    assay_add_benchmark_test(memory_limit)
  endif()
endif()
if("CUDA" IN_LIST ASSAY_BACKENDS)
  assay_add_benchmark_test(no_gpu)
endif()

find_program(ASSAY_MPIRUN mpirun)
assay_add_benchmark_test(mpirun "${ASSAY_MPIRUN}")
if(NOT ASSAY_MPIRUN)
  set_tests_properties(benchmarks.mpirun PROPERTIES DISABLED ON)
endif()
