# Runs test_${case} of ${script} in the empty folder ${work}, and gives it its tools.
cmake_minimum_required(VERSION 3.25)

set(tests "${CMAKE_CURRENT_LIST_DIR}")
get_filename_component(assay "${tests}/../.." ABSOLUTE)
set(build "${work}/build")

# Makes up a Kokkos installation in ${work}/${name}. The arguments after `version` are its backends.
function(install_kokkos name version)
  set(devices "${ARGN}")
  foreach(file IN ITEMS KokkosConfig KokkosConfigCommon KokkosConfigVersion)
    configure_file("${tests}/made_up_kokkos/${file}.cmake.in"
                   "${work}/${name}/lib/cmake/Kokkos/${file}.cmake" @ONLY)
  endforeach()
endfunction()

# Makes the named installations, in this order, all that a search can find.
function(set_prefix_path)
  list(TRANSFORM ARGN PREPEND "${work}/" OUTPUT_VARIABLE prefixes)
  cmake_path(CONVERT "${prefixes}" TO_NATIVE_PATH_LIST prefixes)
  set(ENV{CMAKE_PREFIX_PATH} "${prefixes}")
endfunction()

# Sets `status`, and `output` with CMake's line wrapping undone.
function(run)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "")
  execute_process(COMMAND ${arg_UNPARSED_ARGUMENTS}
                  RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  message("${output}")
  string(REGEX REPLACE "[ \n]+" " " output "${output}")
  return(PROPAGATE status output)
endfunction()

function(configure source)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "")
  run("${CMAKE_COMMAND}" -S "${source}" -B "${build}" -G "${generator}"
      "-DCMAKE_CXX_COMPILER=${compiler}" "-DCMAKE_PROJECT_INCLUDE=${tests}/HideMachinePackages.cmake"
      ${arg_UNPARSED_ARGUMENTS})
  return(PROPAGATE status output)
endfunction()

function(configure_library)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "")
  configure("${assay}" -DASSAY_BUILD_SUITE=OFF ${arg_UNPARSED_ARGUMENTS})
  return(PROPAGATE status output)
endfunction()

function(expect_output)
  foreach(text IN LISTS ARGN)
    string(FIND "${output}" "${text}" position)
    if(position EQUAL -1)
      message(FATAL_ERROR "The output lacks: ${text}")
    endif()
  endforeach()
endfunction()

function(expect_no_output text)
  string(FIND "${output}" "${text}" position)
  if(NOT position EQUAL -1)
    message(FATAL_ERROR "The output has: ${text}")
  endif()
endfunction()

function(expect_success)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "The command failed: ${status}")
  endif()
  expect_output(${ARGN})
endfunction()

function(expect_failure)
  if(status EQUAL 0)
    message(FATAL_ERROR "The command succeeded")
  endif()
  expect_output(${ARGN})
endfunction()

function(expect_choice name backends)
  expect_success("in ${work}/${name}/lib/cmake/Kokkos -- Assay: backends ${backends} --")
endfunction()

foreach(variable IN ITEMS CMAKE_PREFIX_PATH Kokkos_DIR Kokkos_ROOT KOKKOS_ROOT CMAKE_CXX_COMPILER_LAUNCHER)
  unset(ENV{${variable}})
endforeach()
file(REMOVE_RECURSE "${work}")
file(MAKE_DIRECTORY "${work}")
file(REAL_PATH "${work}" work)
include("${script}")
cmake_language(CALL test_${case})
file(REMOVE_RECURSE "${work}")
