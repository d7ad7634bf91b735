assay_add_tests(assay_kokkos_tests)
assay_expose_folder(assay_kokkos_tests PRIVATE kokkos)

# The files of an area instantiate the same templates, so each area is compiled as one.
set_target_properties(assay_kokkos_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
file(GLOB sources RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH area)
  set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${area})
endforeach()
