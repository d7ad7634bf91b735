# Assay::bench: the benchmarks' harness, with the folders that it is built from.
include_guard()
include("${CMAKE_CURRENT_LIST_DIR}/BuildFacts.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Folders.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/SuitePackages.cmake")

# The arguments go to add_subdirectory.
function(assay_add_bench_folders)
  # RapidJSON's package file defines no target.
  add_library(assay_rapidjson INTERFACE IMPORTED)
  target_include_directories(assay_rapidjson INTERFACE "${ASSAY_RAPIDJSON_INCLUDE_DIR}")
  foreach(folder IN ITEMS common/format common/testing perf_tests/report perf_tests/harness)
    add_subdirectory(${folder} ${ARGN})
  endforeach()
endfunction()

# A parent project builds Assay::bench only if it links it. Most want the library alone, so a
# missing package is an error only then, too.
function(assay_offer_bench_to_parent)
  assay_find_suite_packages(missing debian_packages)
  if(NOT missing)
    find_package(Threads REQUIRED)
    include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/SuiteOptions.cmake")
    assay_add_bench_folders(EXCLUDE_FROM_ALL)
    return()
  endif()
  list(JOIN missing ", " missing)
  set(source "${PROJECT_BINARY_DIR}/bench_is_unavailable.cpp")
  set(error "#error \"Assay::bench needs ${missing}. Install them, or set ASSAY_PROVISION.\"\n")
  # The header says the same, since a program's own file may be compiled first.
  foreach(file IN ITEMS "${source}" "${PROJECT_BINARY_DIR}/unavailable/assay/bench.hpp")
    file(CONFIGURE OUTPUT "${file}" CONTENT "${error}")
  endforeach()
  add_library(Assay::bench INTERFACE IMPORTED GLOBAL)
  target_sources(Assay::bench INTERFACE "${source}")
  target_include_directories(Assay::bench INTERFACE "${PROJECT_BINARY_DIR}/unavailable")
endfunction()

# Installs Assay::bench as static libraries that hold no Kokkos code, and one source file that does.
function(assay_install_bench)
  foreach(target IN ITEMS Kokkos::kokkos benchmark::benchmark fmt::fmt)
    get_target_property(is_installed ${target} IMPORTED)
    if(NOT is_installed)
      return() # Whether and how its own packages are exported is for the parent project to say.
    endif()
  endforeach()

  set(package "${CMAKE_INSTALL_LIBDIR}/cmake/Assay")
  get_property(libraries GLOBAL PROPERTY ASSAY_FOLDER_LIBRARIES)
  install(TARGETS assay_bench ${libraries} EXPORT AssayBenchTargets
          ARCHIVE DESTINATION "${ASSAY_INSTALL_PRIVATEDIR}")
  install(EXPORT AssayBenchTargets NAMESPACE Assay:: DESTINATION "${package}")
  install(DIRECTORY perf_tests/harness/include/assay/ common/format common/testing
          DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/assay" FILES_MATCHING PATTERN *.hpp)
  install(FILES perf_tests/harness/start_kokkos.cpp DESTINATION "${CMAKE_INSTALL_DATADIR}/assay")

  # The very files that the libraries were compiled against, for AssayBench.cmake.
  set(linked "${PROJECT_BINARY_DIR}/package/$<CONFIG>/AssayBenchLinkedFiles.cmake")
  file(GENERATE OUTPUT "${linked}" CONTENT
    "set(files [==[$<TARGET_FILE:benchmark::benchmark>]==] [==[$<TARGET_FILE:fmt::fmt>]==])\n")
  install(FILES "${linked}" cmake/AssayBench.cmake cmake/BuildFacts.cmake
                cmake/assay_build_facts.hpp.in DESTINATION "${package}")
endfunction()
