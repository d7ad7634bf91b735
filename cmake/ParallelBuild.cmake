# A preset can give make either a fixed number of jobs or no limit. The presets therefore build
# the targets below, which start make again with as many jobs as the cores and the memory allow.
include_guard()
include(ProcessorCount)

function(assay_build_jobs out)
  set(mebibytes_per_job 2048)
  cmake_host_system_information(RESULT mebibytes QUERY TOTAL_PHYSICAL_MEMORY)
  if(EXISTS /sys/fs/cgroup/memory.max) # A container's limit.
    file(STRINGS /sys/fs/cgroup/memory.max limit REGEX "^[0-9]+$")
    if(limit)
      math(EXPR limit "${limit} >> 20")
      if(limit LESS mebibytes)
        set(mebibytes ${limit})
      endif()
    endif()
  endif()

  math(EXPR jobs "${mebibytes} / ${mebibytes_per_job}")
  ProcessorCount(cores)
  if("$ENV{CMAKE_BUILD_PARALLEL_LEVEL}" MATCHES "^[1-9][0-9]*$")
    set(jobs $ENV{CMAKE_BUILD_PARALLEL_LEVEL})
  elseif(cores LESS jobs)
    set(jobs ${cores})
  endif()
  if(jobs LESS 1)
    set(jobs 1)
  endif()
  set(${out} ${jobs} PARENT_SCOPE)
endfunction()

# Sets `out` to a command that builds `directory` in parallel, apart from the make that runs it.
function(assay_parallel_build_command directory out)
  assay_build_jobs(jobs)
  set(${out} "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS --unset=MAKELEVEL
             "${CMAKE_COMMAND}" --build "${directory}" --config $<CONFIG> --parallel ${jobs}
      PARENT_SCOPE)
endfunction()

function(assay_add_parallel_build_targets)
  set(build_all "")
  set(build_benchmarks "")
  if(CMAKE_GENERATOR MATCHES "Makefiles" AND TARGET assay_perf_tests)
    assay_parallel_build_command("${PROJECT_BINARY_DIR}" command)
    set(build_all COMMAND ${command})
    set(build_benchmarks COMMAND ${command} --target assay_perf_tests assay_report)
  endif()
  add_custom_target(assay_parallel_all ${build_all} VERBATIM)
  add_custom_target(assay_parallel_bench ${build_benchmarks} VERBATIM)
endfunction()

# Ninja is parallel by itself, and only needs the bound.
if(PROJECT_IS_TOP_LEVEL AND CMAKE_GENERATOR MATCHES "Ninja" AND NOT CMAKE_JOB_POOL_COMPILE)
  assay_build_jobs(compile_jobs)
  set_property(GLOBAL APPEND PROPERTY JOB_POOLS assay_compile=${compile_jobs} ${CMAKE_JOB_POOLS})
  set(CMAKE_JOB_POOL_COMPILE assay_compile)
endif()
