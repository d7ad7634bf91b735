assay_add_tests(assay_report_tests WITHOUT_KOKKOS SEES assay_report_core fmt::fmt)
assay_define_text(assay_report_tests PRIVATE
  ASSAY_REPORT_FIXTURES "${CMAKE_CURRENT_SOURCE_DIR}/fixtures")

add_test(NAME report.command_line
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/command_line_test.sh $<TARGET_FILE:assay_report>
          ${CMAKE_CURRENT_SOURCE_DIR}/fixtures)
