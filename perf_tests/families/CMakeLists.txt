# The families' headers, which they share with one another and with the harness's tests.
add_library(assay_family_headers INTERFACE)
assay_expose_folder(assay_family_headers INTERFACE families)
target_include_directories(assay_family_headers INTERFACE
  $<TARGET_PROPERTY:assay_bench,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(assay_family_headers INTERFACE assay_native assay_testing)

# Each folder here is a family, and registers itself in the program that gets these objects.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
add_library(assay_families OBJECT ${sources})
target_link_libraries(assay_families PRIVATE assay_backends assay_family_headers assay_suite_options)
# Where a loop lies among the cache lines can cost a host's row over a quarter of its rate. With
# this, a change elsewhere in the program does not move it.
if(NOT ASSAY_BACKENDS MATCHES "CUDA|HIP|SYCL")
  target_compile_options(assay_families PRIVATE
    "$<$<CXX_COMPILER_ID:GNU,Clang>:-falign-functions=64;-falign-loops=32>")
endif()
if(ASSAY_SANITIZE) # Elsewhere, a larger file would change what gets inlined into the rows.
  assay_compile_together(assay_families)
endif()

add_executable(assay_perf_tests)
target_link_libraries(assay_perf_tests PRIVATE
  Assay::bench assay_backends assay_families assay_suite_options)
assay_install_program(assay_perf_tests)
