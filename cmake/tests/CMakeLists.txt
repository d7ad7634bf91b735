# Tests of the build itself. Each function test_<case> in these scripts configures Assay against
# made-up Kokkos packages, and is one test.
foreach(topic IN ITEMS ChooseKokkos Subproject Superbuild)
  set(script "${CMAKE_CURRENT_SOURCE_DIR}/${topic}Test.cmake")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${script}")
  file(STRINGS "${script}" cases REGEX "^function\\(test_")
  list(TRANSFORM cases REPLACE "^function\\(test_([a-z_]+)\\)$" "\\1")
  foreach(case IN LISTS cases)
    add_test(NAME Build.${topic}.${case}
      COMMAND "${CMAKE_COMMAND}" "-Dscript=${script}" -Dcase=${case}
              "-Dwork=${CMAKE_CURRENT_BINARY_DIR}/${topic}/${case}/with space"
              "-Dgenerator=${CMAKE_GENERATOR}" "-Dcompiler=${CMAKE_CXX_COMPILER}"
              -P "${CMAKE_CURRENT_SOURCE_DIR}/RunCase.cmake")
    set_tests_properties(Build.${topic}.${case} PROPERTIES LABELS build)
  endforeach()
endforeach()
