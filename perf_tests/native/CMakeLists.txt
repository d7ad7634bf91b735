add_library(assay_native INTERFACE)
assay_expose_folder(assay_native INTERFACE native)
target_link_libraries(assay_native INTERFACE Assay::assay)
