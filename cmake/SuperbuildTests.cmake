# Read by ctest. Lists the tests of each sub-build under the name <build>/<test>. The prefix is a
# need as well as a help: ctest gives a property to every test of a name, whatever its directory.
# CMake keeps a redefined command under its name with a leading underscore.
cmake_policy(VERSION 3.25)

function(assay_add_sub_build_tests name directory)
  set(assay_test_prefix "${name}/")
  subdirs("${directory}")
endfunction()

# Arguments are passed on by ARGV<n>, which unlike ARGN keeps semicolons and empty strings.
function(add_test name)
  set(call "_add_test(\"\${assay_test_prefix}\${name}\"")
  math(EXPR last "${ARGC} - 1")
  foreach(index RANGE 1 ${last})
    string(APPEND call " \"\${ARGV${index}}\"")
  endforeach()
  cmake_language(EVAL CODE "${call})")
endfunction()

function(set_tests_properties)
  set(call "_set_tests_properties(")
  set(previous "")
  set(is_test_name TRUE)
  math(EXPR last "${ARGC} - 1")
  foreach(index RANGE ${last})
    if(ARGV${index} STREQUAL "PROPERTIES")
      set(is_test_name FALSE)
    elseif(is_test_name)
      string(PREPEND ARGV${index} "${assay_test_prefix}")
    elseif(previous MATCHES "^(DEPENDS|FIXTURES_(SETUP|CLEANUP|REQUIRED))$")
      list(TRANSFORM ARGV${index} PREPEND "${assay_test_prefix}")
    endif()
    set(previous "${ARGV${index}}")
    string(APPEND call " \"\${ARGV${index}}\"")
  endforeach()
  cmake_language(EVAL CODE "${call})")
endfunction()
