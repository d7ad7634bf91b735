# assay_backends: the library, and one definition for each backend that is on.

if(NOT ASSAY_BACKENDS)
  message(FATAL_ERROR "No backend of the parent project's Kokkos is on. Switch one on with "
                      "Kokkos_ENABLE_<BACKEND>, or pass -DASSAY_BUILD_SUITE=OFF.")
endif()
add_library(assay_backends INTERFACE)
target_link_libraries(assay_backends INTERFACE Assay::assay)
if(ASSAY_WERROR AND ASSAY_KOKKOS_COMPILER_ID STREQUAL "NVIDIA") # nvcc's own warnings.
  target_compile_options(assay_backends INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-Werror=all-warnings>)
endif()
list(TRANSFORM ASSAY_BACKENDS PREPEND ASSAY_ENABLE_ OUTPUT_VARIABLE backend_definitions)
target_compile_definitions(assay_backends INTERFACE ${backend_definitions})
