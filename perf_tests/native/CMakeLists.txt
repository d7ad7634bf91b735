# This links no Kokkos, so that no device compiler has to read it.
add_library(assay_native_host STATIC host/fma.cpp)
assay_expose_folder(assay_native_host PUBLIC native)
target_link_libraries(assay_native_host PRIVATE assay_suite_options)

add_library(assay_native INTERFACE)
target_link_libraries(assay_native INTERFACE assay_native_host Assay::assay)
