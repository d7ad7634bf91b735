set(ASSAY_TEST_AREAS "*" CACHE STRING "The folders of unit_tests/kokkos whose tests are built")
list(TRANSFORM ASSAY_TEST_AREAS APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
file(GLOB sources RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS support/*.cpp ${patterns})
list(REMOVE_DUPLICATES sources)
list(FILTER sources EXCLUDE REGEX "^defects/")

# The programs of the known defects come first, since a test that meets one runs its program.
include(DefectPrograms.cmake)
set(parts 2)
if("CUDA" IN_LIST ASSAY_BACKENDS) # nvcc is slow enough to want more cores.
  set(parts 5)
endif()
assay_wrap_defect_programs(${parts} programs)
assay_add_tests(assay_defect_programs FILES ${programs})
set_target_properties(assay_defect_programs PROPERTIES UNITY_BUILD OFF)
assay_expose_folder(assay_defect_programs PRIVATE kokkos)
install(DIRECTORY defects DESTINATION "${CMAKE_INSTALL_DATADIR}/assay")

assay_add_tests(assay_kokkos_tests FILES ${sources})
assay_expose_folder(assay_kokkos_tests PRIVATE kokkos)

# A static Kokkos in two libraries would be two, and relocatable device code can't cross one.
get_target_property(kind Kokkos::kokkoscore TYPE)
if(kind STREQUAL "SHARED_LIBRARY" AND NOT Kokkos_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE)
  add_library(assay_other_library SHARED support/other_library/calls.cpp)
  install(TARGETS assay_other_library DESTINATION "${ASSAY_INSTALL_PRIVATEDIR}")
else()
  add_library(assay_other_library OBJECT support/other_library/calls.cpp)
endif()
set_target_properties(assay_other_library PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(assay_other_library PRIVATE
  $<TARGET_PROPERTY:assay_testing,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(assay_other_library PRIVATE assay_backends assay_suite_options)
target_link_libraries(assay_unit_tests PRIVATE assay_other_library)

# The files of an area instantiate the same templates, so each area is compiled as one.
set_target_properties(assay_kokkos_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH area)
  set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${area})
endforeach()
