# Builds `target` in `build`, which must fail with the text of each "Says:" comment in `source`.
cmake_minimum_required(VERSION 3.25)

execute_process(COMMAND "${CMAKE_COMMAND}" --build "${build}" --config "${config}" --target ${target}
                RESULT_VARIABLE failed OUTPUT_VARIABLE output ERROR_VARIABLE output)
if(NOT failed)
  message(FATAL_ERROR "${source} compiled, but should not.")
endif()

# Compilers also quote the source around an error, so only the errors' own lines count.
string(REGEX MATCHALL "error[^:\n]*: static.assert[^\n]*" errors "${output}")
string(REPLACE "\\'" "'" errors "${errors}")
file(STRINGS "${source}" messages REGEX "// Says: ")
list(TRANSFORM messages REPLACE ".*// Says: " "")
foreach(message IN LISTS messages)
  string(FIND "${errors}" "${message}" position)
  if(position EQUAL -1)
    message(FATAL_ERROR "The compiler did not say \"${message}\":\n${output}")
  endif()
endforeach()
