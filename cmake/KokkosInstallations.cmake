# Looks at Kokkos installations without loading them: loading one defines targets that can't be
# taken back, and fails outright if its toolkit is absent. An installation is named by the folder
# that holds its KokkosConfig.cmake.
include_guard()

# Sets `out` to the installations that find_package would consider. The arguments after `out` are
# find_package's search options.
function(assay_search_kokkos out)
  # No Kokkos has this version, so find_package visits them all. The other package name keeps it
  # from overwriting Kokkos_DIR.
  find_package(AssayKokkosSearch 9999 EXACT QUIET CONFIG NAMES Kokkos ${ARGN})
  unset(AssayKokkosSearch_DIR CACHE)
  set(installations "")
  foreach(config IN LISTS AssayKokkosSearch_CONSIDERED_CONFIGS)
    file(REAL_PATH "${config}" config)
    cmake_path(GET config PARENT_PATH installation)
    list(APPEND installations "${installation}")
  endforeach()
  list(REMOVE_DUPLICATES installations)
  set(${out} "${installations}" PARENT_SCOPE)
endfunction()

# Sets `out` to the installations under `root`, which the user named in the variable `origin`.
function(assay_kokkos_under root origin out)
  cmake_path(ABSOLUTE_PATH root BASE_DIRECTORY "${CMAKE_SOURCE_DIR}")
  assay_search_kokkos(installations PATHS "${root}" NO_DEFAULT_PATH)
  if(NOT installations)
    message(FATAL_ERROR "${origin} names a folder that holds no Kokkos installation:\n"
                        "  ${root}\n"
                        "Give the prefix that has lib/cmake/Kokkos/KokkosConfig.cmake.")
  endif()
  set(${out} "${installations}" PARENT_SCOPE)
endfunction()

# Sets `out` to the installations to choose from, the preferred one first.
function(assay_list_kokkos out)
  if(Kokkos_DIR)
    assay_kokkos_under("${Kokkos_DIR}" Kokkos_DIR installations)
  else()
    set(installations "")
    cmake_path(CONVERT "$ENV{Kokkos_ROOT}" TO_CMAKE_PATH_LIST environment_roots)
    foreach(root IN ITEMS ${Kokkos_ROOT} ${environment_roots})
      assay_kokkos_under("${root}" Kokkos_ROOT found)
      list(APPEND installations ${found})
    endforeach()
    assay_search_kokkos(found)
    list(APPEND installations ${found})
    list(REMOVE_DUPLICATES installations)
  endif()
  set(${out} "${installations}" PARENT_SCOPE)
endfunction()

function(assay_kokkos_version installation out)
  set(PACKAGE_VERSION "")
  include("${installation}/KokkosConfigVersion.cmake" OPTIONAL)
  if(NOT PACKAGE_VERSION)
    set(PACKAGE_VERSION "of unknown version")
  endif()
  set(${out} "${PACKAGE_VERSION}" PARENT_SCOPE)
endfunction()

function(assay_kokkos_devices installation out)
  set(devices "")
  if(EXISTS "${installation}/KokkosConfigCommon.cmake")
    file(READ "${installation}/KokkosConfigCommon.cmake" text)
    string(TOUPPER "${text}" text)
    if(text MATCHES "SET *\\(KOKKOS_DEVICES ([^)]*)\\)")
      string(REGEX MATCHALL "[A-Z_]+" devices "${CMAKE_MATCH_1}")
    endif()
  endif()
  set(${out} "${devices}" PARENT_SCOPE)
endfunction()
