# The search for failing inputs, and the program around the tests. They need no Kokkos.
file(GLOB driver_sources CONFIGURE_DEPENDS driver/*.cpp property/*.cpp)
add_library(assay_test_support STATIC ${driver_sources})
assay_expose_folder(assay_test_support PUBLIC support)
target_link_libraries(assay_test_support
  PUBLIC assay_testing GTest::gmock
  PRIVATE assay_suite_options assay_rapidjson CLI11::CLI11 fmt::fmt)
# Only the choice of cases runs often enough to be worth optimising.
target_compile_options(assay_test_support PRIVATE -O0)
set_property(SOURCE property/case.cpp property/choosers.cpp PROPERTY COMPILE_OPTIONS -O2)
if(ASSAY_SANITIZE) # RapidJSON 1.1's writer adds to a null pointer.
  set_property(SOURCE driver/googletest_outputs.cpp driver/result_json.cpp
               PROPERTY COMPILE_OPTIONS -fno-sanitize=pointer-overflow)
endif()
assay_compile_together(assay_test_support)

assay_add_tests(assay_support_tests FILES tests/matchers_test.cpp)
assay_add_tests(assay_search_tests WITHOUT_KOKKOS FILES tests/defects_test.cpp tests/search_test.cpp)

# The same program around tests that fail, crash and hang on purpose.
add_executable(assay_faulty_tests tests/faulty_tests.cpp)
# It calls no Kokkos, but a provisioned one brings the runtime that the other libraries may need.
target_link_libraries(assay_faulty_tests PRIVATE assay_backends assay_test_support assay_suite_options)
target_compile_options(assay_faulty_tests PRIVATE -O0)
set_target_properties(assay_faulty_tests PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
add_test(NAME unit_tests.survives_faults
  COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/tests/faults_test.sh" $<TARGET_FILE:assay_faulty_tests>
          $<TARGET_FILE:assay_report> "${PROJECT_SOURCE_DIR}/docs/known-defects.md")
