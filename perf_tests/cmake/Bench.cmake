# The target `bench`, and the test that holds a run against ASSAY_BASELINE.

set(ASSAY_BASELINE "" CACHE FILEPATH "A result file; adds a test that fails if a row is slower")
set(ASSAY_BENCH_FLAGS "" CACHE STRING "List of flags for the target bench and the baseline test")
set(ASSAY_TOLERANCES "" CACHE STRING "List of PERCENT and PATTERN=PERCENT for the baseline test")
set(ASSAY_REPORT_FLAGS "" CACHE STRING "List of flags for the report of bench and the baseline test")

function(assay_bench_command baseline out)
  string(REPLACE ";" "$<SEMICOLON>" flags "${ASSAY_BENCH_FLAGS}")
  string(REPLACE ";" "$<SEMICOLON>" tolerances "${ASSAY_TOLERANCES}")
  string(REPLACE ";" "$<SEMICOLON>" report_flags "${ASSAY_REPORT_FLAGS}")
  set(${out} "${CMAKE_COMMAND}"
    "-Dbenchmarks=$<TARGET_FILE:assay_perf_tests>" "-Dreport=$<TARGET_FILE:assay_report>"
    "-Dresults=${PROJECT_BINARY_DIR}/results" "-Dflags=${flags}" "-Dbaseline=${baseline}"
    "-Dtolerances=${tolerances}" "-Dreport_flags=${report_flags}"
    -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/RunBench.cmake" PARENT_SCOPE)
endfunction()

assay_bench_command("" command)
add_custom_target(bench COMMAND ${command} USES_TERMINAL VERBATIM)
add_dependencies(bench assay_perf_tests assay_report)

if(ASSAY_BASELINE)
  cmake_path(ABSOLUTE_PATH ASSAY_BASELINE BASE_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE baseline)
  if(NOT EXISTS "${baseline}" OR IS_DIRECTORY "${baseline}")
    message(FATAL_ERROR "ASSAY_BASELINE must name a result file, but there is none at ${baseline}")
  endif()
  assay_bench_command("${baseline}" command)
  add_test(NAME perf.baseline COMMAND ${command})
  set_tests_properties(perf.baseline PROPERTIES LABELS perf RUN_SERIAL ON TIMEOUT 7200)
endif()
