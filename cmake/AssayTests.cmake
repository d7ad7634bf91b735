# Adds Assay's programs to a project's ctest. Part of the installed package; docs/ci.md describes it.
include_guard()

function(assay_need_program function target)
  if(NOT TARGET ${target})
    message(FATAL_ERROR "${function} needs ${target}, but this Assay is the library alone. "
                        "Build it with ASSAY_BUILD_SUITE=ON.")
  endif()
endfunction()

# Sets `out` to the words of the list named `words`, as arguments in CMake's own language.
function(assay_as_arguments words out)
  set(text "")
  foreach(word IN LISTS ${words})
    string(APPEND text " [==[${word}]==]")
  endforeach()
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# assay_discover_tests([FILTER patterns] [PREFIX text] [FLAGS flags...] [LAUNCHER command...]
#                      [PROPERTIES name value...])
# Adds one ctest test for each test of assay_unit_tests that the filter selects.
function(assay_discover_tests)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "FILTER;PREFIX" "FLAGS;LAUNCHER;PROPERTIES")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "assay_discover_tests does not know: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  assay_need_program(assay_discover_tests Assay::unit_tests)
  if(NOT DEFINED arg_FILTER)
    set(arg_FILTER "Kokkos*")
  endif()
  assay_as_arguments(arg_FLAGS flags)
  assay_as_arguments(arg_LAUNCHER launcher)
  assay_as_arguments(arg_PROPERTIES properties)
  string(APPEND properties [==[ SKIP_REGULAR_EXPRESSION [=[\[  SKIPPED \]]=]]==])

  get_directory_property(earlier TEST_INCLUDE_FILES)
  list(LENGTH earlier number)
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/AssayTests${number}")
  file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ListTests.cmake.in" template)
  string(CONFIGURE "${template}" script @ONLY)
  file(GENERATE OUTPUT "${stem}$<CONFIG>.cmake" CONTENT "${script}")
  set(config "${CMAKE_BUILD_TYPE}")
  if(CMAKE_CONFIGURATION_TYPES)
    set(config "\${CTEST_CONFIGURATION_TYPE}")
  endif()
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${stem}${config}.cmake")
endfunction()

# Sets `out` to the command that runs the benchmarks of the target `program`, and judges them. The
# lists arg_FLAGS, arg_TOLERANCES and arg_REPORT_FLAGS, and arg_AGAINST, are the caller's.
function(assay_bench_command program baseline out)
  foreach(list IN ITEMS FLAGS TOLERANCES REPORT_FLAGS)
    string(REPLACE ";" "$<SEMICOLON>" ${list} "${arg_${list}}")
  endforeach()
  set(${out} "${CMAKE_COMMAND}"
    "-Dbenchmarks=$<TARGET_FILE:${program}>" "-Dreport=$<TARGET_FILE:Assay::report>"
    "-Dresults=${PROJECT_BINARY_DIR}/results" "-Dflags=${FLAGS}" "-Dbaseline=${baseline}"
    "-Dagainst=${arg_AGAINST}" "-Dtolerances=${TOLERANCES}" "-Dreport_flags=${REPORT_FLAGS}"
    -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/RunBench.cmake" PARENT_SCOPE)
endfunction()

# assay_add_speed_gate(name BASELINE file | AGAINST program [PROGRAM target] [FLAGS flags...]
#                      [TOLERANCES values...] [REPORT_FLAGS flags...])
# Adds a test, labelled perf, that fails if the program's rows are wrong, or slower than the file's or
# the other program's. If that can't be told, it is skipped.
function(assay_add_speed_gate name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "BASELINE;AGAINST;PROGRAM" "FLAGS;TOLERANCES;REPORT_FLAGS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "assay_add_speed_gate does not know: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  assay_need_program(assay_add_speed_gate Assay::report)
  if(NOT DEFINED arg_PROGRAM)
    set(arg_PROGRAM Assay::perf_tests)
  endif()
  set(baseline "")
  if(NOT DEFINED arg_AGAINST)
    get_filename_component(baseline "${arg_BASELINE}" ABSOLUTE)
    if(NOT EXISTS "${baseline}" OR IS_DIRECTORY "${baseline}")
      message(FATAL_ERROR "The baseline of ${name} must be a result file, but there is none at ${baseline}")
    endif()
  elseif(DEFINED arg_BASELINE)
    message(FATAL_ERROR "${name} takes a BASELINE or a program to run AGAINST, not both.")
  endif()
  assay_bench_command(${arg_PROGRAM} "${baseline}" command)
  add_test(NAME ${name} COMMAND ${command})
  set_tests_properties(${name} PROPERTIES LABELS perf RUN_SERIAL ON TIMEOUT 7200
                       SKIP_REGULAR_EXPRESSION "\nSkipped: Assay could not tell")
endfunction()
