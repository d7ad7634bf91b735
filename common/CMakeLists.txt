file(GLOB_RECURSE headers CONFIGURE_DEPENDS include/assay/*.hpp)

add_library(assay INTERFACE)
add_library(Assay::assay ALIAS assay)
target_sources(assay INTERFACE FILE_SET HEADERS BASE_DIRS include FILES ${headers})
target_compile_features(assay INTERFACE cxx_std_20)
target_link_libraries(assay INTERFACE Kokkos::kokkos)
