# Gives each sub-build of a superbuild tests and a `bench` target that tell the builds apart.
if(NOT ASSAY_KOKKOS_ROOTS)
  cmake_path(GET PROJECT_BINARY_DIR FILENAME name)
  enable_testing()
  add_test(NAME prepares COMMAND "${CMAKE_COMMAND}" -E true)
  add_test(NAME says_its_build COMMAND "${CMAKE_COMMAND}" -E echo "<${name}>" "a$<SEMICOLON>b")
  set_tests_properties(prepares PROPERTIES FIXTURES_SETUP prepared)
  set_tests_properties(says_its_build PROPERTIES
    FIXTURES_REQUIRED prepared PASS_REGULAR_EXPRESSION "<${name}> a.b")
  file(WRITE "${PROJECT_BINARY_DIR}/result.txt" "benchmarks of ${name} against <${ASSAY_AGAINST}>\n")
  add_custom_target(bench COMMAND "${CMAKE_COMMAND}" -E cat result.txt)
endif()
