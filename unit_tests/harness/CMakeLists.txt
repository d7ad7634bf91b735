assay_add_tests(assay_harness_tests WITHOUT_KOKKOS
  SEES assay_harness assay_rapidjson benchmark::benchmark ${CMAKE_DL_LIBS}
  FILES amd_memory_test.cpp atomic_audit_test.cpp core_watch_test.cpp family_test.cpp
        files_test.cpp gpu_watch_test.cpp handoff_test.cpp health_test.cpp launcher_test.cpp
        locale_test.cpp outputs_test.cpp rounds_test.cpp run_rows_test.cpp sizes_test.cpp
        soak_test.cpp triad_test.cpp without_users_flags.cpp)
assay_add_tests(assay_family_tests SEES assay_family_headers assay_harness
  FILES atomic_rows_test.cpp every_row_test.cpp reference_properties_test.cpp
        references_test.cpp soak_load_test.cpp spoiled_results_test.cpp
        stream_stores_test.cpp validators_test.cpp)
target_compile_options(assay_family_tests PRIVATE -O0) # They test checks, on small arrays.
target_sources(assay_unit_tests PRIVATE $<TARGET_OBJECTS:assay_families>)

add_library(assay_mock_nvml MODULE mock_nvml/mock_nvml.cpp)
target_link_libraries(assay_mock_nvml PRIVATE assay_suite_options)
assay_define_text(assay_harness_tests PRIVATE ASSAY_MOCK_NVML "$<TARGET_FILE:assay_mock_nvml>")
add_dependencies(assay_unit_tests assay_mock_nvml)
# Like the real library, it is not sanitized: its handles have other types than the harness's.
set_property(SOURCE mock_nvml/mock_nvml.cpp PROPERTY COMPILE_OPTIONS -fno-sanitize=all)
