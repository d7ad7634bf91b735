# The target `bench`, and the test that holds a run against ASSAY_BASELINE.

set(ASSAY_BASELINE "" CACHE FILEPATH "A result file; adds a test that fails if a row is slower")
set(ASSAY_AGAINST "" CACHE FILEPATH "Another build's assay_perf_tests, for the target bench to run against")
set(ASSAY_BENCH_FLAGS "" CACHE STRING "List of flags for the target bench and the baseline test")
set(ASSAY_TOLERANCES "" CACHE STRING "List of PERCENT and PATTERN=PERCENT for comparisons")
set(ASSAY_REPORT_FLAGS "" CACHE STRING "List of flags for the report of bench and the baseline test")

block()
  set(arg_FLAGS "${ASSAY_BENCH_FLAGS}")
  set(arg_AGAINST "${ASSAY_AGAINST}")
  set(arg_TOLERANCES "${ASSAY_TOLERANCES}")
  set(arg_REPORT_FLAGS "${ASSAY_REPORT_FLAGS}")
  assay_bench_command(assay_perf_tests "" command)
  add_custom_target(bench COMMAND ${command} USES_TERMINAL VERBATIM)
endblock()
add_dependencies(bench assay_perf_tests assay_report)

if(ASSAY_BASELINE)
  cmake_path(ABSOLUTE_PATH ASSAY_BASELINE BASE_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE baseline)
  assay_add_speed_gate(perf.baseline BASELINE "${baseline}" FLAGS ${ASSAY_BENCH_FLAGS}
                       TOLERANCES ${ASSAY_TOLERANCES} REPORT_FLAGS ${ASSAY_REPORT_FLAGS})
endif()
