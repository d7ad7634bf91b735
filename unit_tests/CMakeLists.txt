add_subdirectory(compile)
add_subdirectory(report)

# Tests that need no Kokkos, so that no device compiler has to read them.
add_library(assay_harness_tests OBJECT
  harness/atomic_audit_test.cpp
  harness/sizes_test.cpp
  harness/suite_test.cpp)
target_include_directories(assay_harness_tests PRIVATE .)
target_link_libraries(assay_harness_tests PRIVATE assay_harness assay_suite_options GTest::gmock)
target_compile_options(assay_harness_tests PRIVATE -O0) # They do next to no work.

add_executable(assay_unit_tests
  harness/stream_stores_test.cpp
  harness/validators_test.cpp
  kokkos/atomics_test.cpp
  kokkos/scan_test.cpp
  kokkos/shared_space_test.cpp
  library/fused_test.cpp
  library/order_test.cpp
  library/pack_test.cpp
  library/reduce_test.cpp
  library/reshape_test.cpp
  library/scan_stress_test.cpp
  library/scan_test.cpp
  library/slices_test.cpp
  library/subview_test.cpp
  library/team_reduce_test.cpp
  library/team_slots_test.cpp
  library/view_reduce_test.cpp
  library/workspace_test.cpp
  support/matchers_test.cpp
  main.cpp)
target_include_directories(assay_unit_tests PRIVATE .)
target_link_libraries(assay_unit_tests PRIVATE
  assay_backends assay_harness assay_harness_tests assay_report_tests assay_suite_options GTest::gmock)
set_property(SOURCE library/fused_test.cpp PROPERTY COMPILE_OPTIONS -O3 -ffp-contract=fast)
assay_install_program(assay_unit_tests)

file(GENERATE OUTPUT "ListTests$<CONFIG>.cmake" INPUT ListTests.cmake.in)
set(config "${CMAKE_BUILD_TYPE}")
if(CMAKE_CONFIGURATION_TYPES)
  set(config "\${CTEST_CONFIGURATION_TYPE}")
endif()
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES
  "${CMAKE_CURRENT_BINARY_DIR}/ListTests${config}.cmake")

add_test(NAME unit_tests.command_line
  COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/command_line_test.sh" $<TARGET_FILE:assay_unit_tests>)

# The tests whose subject is the number of threads, again with other numbers: the last is above the
# cores of the machine that configures. Threads that outnumber cores must sleep, not spin.
if("OPENMP" IN_LIST ASSAY_BACKENDS OR "THREADS" IN_LIST ASSAY_BACKENDS)
  ProcessorCount(cores)
  math(EXPR oversubscribed "${cores} + 5")
  foreach(threads IN ITEMS 1 2 3 ${oversubscribed})
    add_test(NAME unit_tests.with_${threads}_threads
      COMMAND assay_unit_tests --kokkos-num-threads=${threads} --gtest_brief=1
              "--gtest_filter=Slots/*:StreamStores/*:Orders/*:TeamReduce/*:Scan/*.Keeps*:ScanStress/*.Every*-*/Cuda*:*/Serial*")
    set_tests_properties(unit_tests.with_${threads}_threads PROPERTIES
      ENVIRONMENT "OMP_PROC_BIND=false;OMP_WAIT_POLICY=passive")
  endforeach()
endif()
