# Builds the suite once for each of ASSAY_KOKKOS_ROOTS, in kokkos/<name>/. The builds are
# configured now, so that a bad root is reported before anything is compiled, and they are built
# and benchmarked one after another, so that each has the whole machine. All but the first are timed
# in turns with the first.
include("${CMAKE_CURRENT_LIST_DIR}/ChooseKokkos.cmake")

# Sets `out` to the root's last component, numbered if it is among `taken`.
function(assay_name_sub_build root taken out)
  get_filename_component(root "${root}" ABSOLUTE)
  cmake_path(GET root FILENAME stem)
  string(REGEX REPLACE "[^A-Za-z0-9_.+-]" "_" stem "${stem}")
  set(name "${stem}")
  set(number 1)
  while(name IN_LIST taken)
    math(EXPR number "${number} + 1")
    set(name "${stem}-${number}")
  endwhile()
  set(${out} "${name}" PARENT_SCOPE)
endfunction()

function(assay_choose_kokkos_under root out)
  assay_kokkos_under("${root}" ASSAY_KOKKOS_ROOTS installations)
  assay_first_fitting_kokkos("${installations}" chosen rejections)
  if(NOT chosen)
    assay_stop_without_kokkos("${rejections}" "Every entry of ASSAY_KOKKOS_ROOTS must fit.")
  endif()
  set(${out} "${chosen}" PARENT_SCOPE)
endfunction()

# Writes the user's settings as a script for `cmake -C`.
function(assay_write_shared_settings file)
  set(script "")
  foreach(backend IN LISTS ASSAY_RANKED_BACKENDS)
    string(APPEND script "unset(Kokkos_ENABLE_${backend} CACHE)\n")
  endforeach()

  get_cmake_property(names CACHE_VARIABLES)
  list(REMOVE_ITEM names ASSAY_KOKKOS_ROOTS Kokkos_ROOT Kokkos_DIR)
  set(typed_settings "^(ASSAY_|BUILD_|CMAKE_(BUILD_TYPE|CXX_|EXE_LINKER_|EXPORT_|MAKE_PROGRAM|TOOLCHAIN_))")
  foreach(name IN LISTS names)
    get_property(type CACHE ${name} PROPERTY TYPE)
    get_property(help CACHE ${name} PROPERTY HELPSTRING)
    if(NOT type MATCHES "INTERNAL|STATIC" AND
       (name MATCHES "${typed_settings}" OR help MATCHES "specified on the command line"))
      string(APPEND script "set(${name} [==[$CACHE{${name}}]==] CACHE STRING \"\" FORCE)\n")
    endif()
  endforeach()
  file(WRITE "${file}" "${script}")
endfunction()

# Further arguments go to cmake.
function(assay_configure_sub_build directory settings kokkos_dir)
  execute_process(
    COMMAND "${CMAKE_COMMAND}" -S "${PROJECT_SOURCE_DIR}" -B "${directory}" -G "${CMAKE_GENERATOR}"
            -C "${settings}" "-DKokkos_DIR:PATH=${kokkos_dir}" --no-warn-unused-cli ${ARGN}
    RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "Configuring ${directory} failed; the cause is printed above.")
  endif()
endfunction()

function(assay_add_superbuild)
  set(installations "")
  foreach(root IN ITEMS ${ASSAY_KOKKOS_ROOTS})
    assay_choose_kokkos_under("${root}" installation)
    list(APPEND installations "${installation}")
  endforeach()
  set(settings "${PROJECT_BINARY_DIR}/kokkos/settings.cmake")
  assay_write_shared_settings("${settings}")

  set(roots ${ASSAY_KOKKOS_ROOTS})
  set(names "")
  set(build_commands "")
  set(bench_script "")
  set(against "")
  set(tests "include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/SuperbuildTests.cmake]==])\n")
  foreach(root installation IN ZIP_LISTS roots installations)
    assay_name_sub_build("${root}" "${names}" name)
    list(APPEND names "${name}")
    set(directory "${PROJECT_BINARY_DIR}/kokkos/${name}")
    assay_configure_sub_build("${directory}" "${settings}" "${installation}" ${against})
    if(NOT against)
      set(against "-DASSAY_AGAINST:FILEPATH=${directory}/bin/assay_perf_tests")
    endif()

    assay_parallel_build_command("${directory}" build)
    list(APPEND build_commands COMMAND ${build})
    # A build that is slower must not keep the next from being measured.
    list(JOIN build "]==] [==[" words)
    string(APPEND bench_script "execute_process(COMMAND [==[${words}]==] --target bench RESULT_VARIABLE failed)
      if(failed)
        message(SEND_ERROR \"The benchmarks of ${name} failed.\")
      endif()\n")
    string(APPEND tests "assay_add_sub_build_tests(${name} [==[${directory}]==])\n")
    install(CODE "execute_process(COMMAND [==[${CMAKE_COMMAND}]==] --install [==[${directory}]==]
      --config $<CONFIG> --prefix \"\${CMAKE_INSTALL_PREFIX}/${name}\" COMMAND_ERROR_IS_FATAL ANY)")
  endforeach()

  add_custom_target(assay_sub_builds ALL ${build_commands} USES_TERMINAL VERBATIM)
  set(bench_file "${PROJECT_BINARY_DIR}/kokkos/bench$<CONFIG>.cmake")
  file(GENERATE OUTPUT "${bench_file}" CONTENT "${bench_script}")
  add_custom_target(bench COMMAND "${CMAKE_COMMAND}" -P "${bench_file}" USES_TERMINAL VERBATIM)
  file(WRITE "${PROJECT_BINARY_DIR}/kokkos/tests.cmake" "${tests}")
  set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES "${PROJECT_BINARY_DIR}/kokkos/tests.cmake")
endfunction()

enable_testing()
assay_add_superbuild()
assay_add_parallel_build_targets()
