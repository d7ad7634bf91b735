add_library(assay_report_tests OBJECT
  fleet_test.cpp
  output_test.cpp
  reading_test.cpp
  verdict_test.cpp)
target_link_libraries(assay_report_tests
  PRIVATE assay_report_core assay_suite_options fmt::fmt GTest::gmock)
# These tests do next to no work, and optimising them takes most of their build time.
target_compile_options(assay_report_tests PRIVATE -O0)

add_test(NAME report.command_line
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/command_line_test.sh $<TARGET_FILE:assay_report>
          ${CMAKE_CURRENT_SOURCE_DIR}/fixtures)
