assay_add_tests(assay_report_tests WITHOUT_KOKKOS SEES assay_report_core fmt::fmt)

add_test(NAME report.command_line
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/command_line_test.sh $<TARGET_FILE:assay_report>
          ${CMAKE_CURRENT_SOURCE_DIR}/fixtures)
