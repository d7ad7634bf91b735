# The families' headers, which they share with one another and with the harness's tests.
add_library(assay_family_headers INTERFACE)
assay_expose_folder(assay_family_headers INTERFACE families)
target_link_libraries(assay_family_headers INTERFACE assay_native)

# Each folder here is a family, and registers itself.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
add_executable(assay_perf_tests ${sources})
target_link_libraries(assay_perf_tests PRIVATE
  Assay::bench assay_backends assay_family_headers assay_suite_options)
assay_install_program(assay_perf_tests)
