# Runs `benchmarks` with `flags`, and leaves the result and its report in a new folder of `results`.
# Given a `baseline` file or a program to run `against`, the report is a comparison with it, within
# `tolerances`, and gives the rates to CTest. `report_flags` go to assay_report.
cmake_minimum_required(VERSION 3.25)

list(TRANSFORM tolerances PREPEND --tolerance=)
if(against)
  list(APPEND flags "--assay_against=${against}")
elseif(baseline) # A bad one should not cost a whole run.
  execute_process(COMMAND "${report}" compare "${baseline}" "${baseline}" ${tolerances} ${report_flags}
                  OUTPUT_QUIET RESULT_VARIABLE status)
  if(status EQUAL 2)
    message(FATAL_ERROR
      "The baseline, the tolerances or the report's flags can't be used; the cause is above.")
  endif()
endif()

string(TIMESTAMP now "%Y-%m-%dT%H-%M-%S")
set(folder "${results}/${now}")
set(number 1)
while(EXISTS "${folder}")
  math(EXPR number "${number} + 1")
  set(folder "${results}/${now}.${number}")
endwhile()
execute_process(COMMAND "${benchmarks}" ${flags} "--assay_out_dir=${folder}" RESULT_VARIABLE status)

string(REGEX REPLACE "[][*?]" "[\\0]" folder_as_pattern "${folder}")
file(GLOB result "${folder_as_pattern}/*.json")
if(NOT result)
  message(FATAL_ERROR "${benchmarks} left no result (status: ${status}).")
endif()

set(page "${folder}/report.html")
if(against)
  set(baseline "${folder}/baseline")
endif()
if(baseline)
  set(judgement compare "${baseline}" "${result}" ${tolerances} --ctest-measurements)
else()
  set(judgement show "${result}")
  if(NOT report_flags)
    set(quiet OUTPUT_QUIET) # The run has just printed the same table.
  endif()
endif()
execute_process(COMMAND "${report}" ${judgement} ${report_flags} --html "${page}" ${quiet}
                RESULT_VARIABLE verdict)
if(EXISTS "${page}")
  message("Report:  ${page}")
endif()
# Of the speed, the report has the last word: it knows the tolerances and the floors.
if(NOT status MATCHES "^[034]$" OR NOT verdict MATCHES "^[04]$")
  message(FATAL_ERROR "Failed: the benchmarks ended with ${status}, assay_report with ${verdict}.")
elseif(verdict EQUAL 4)
  message("Skipped: Assay could not tell.") # A speed gate looks for these words.
endif()
