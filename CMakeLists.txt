cmake_minimum_required(VERSION 3.25)
project(Assay VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Checks that a Kokkos installation is right and as fast as the hardware allows")

option(ASSAY_BUILD_SUITE "Build the three programs, not the library alone" ${PROJECT_IS_TOP_LEVEL})
option(ASSAY_PROVISION "Unpack missing dependencies from Debian's packages in the build tree" OFF)
option(ASSAY_NATIVE "Compile the programs for this machine's CPU alone" OFF)
option(ASSAY_SANITIZE "Compile the programs with ASan and UBSan" OFF)
option(ASSAY_WERROR "Treat warnings in the programs as errors" OFF)
set(ASSAY_KOKKOS_ROOTS "" CACHE STRING "Kokkos installations to build the suite against, once each")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set_property(CACHE CMAKE_BUILD_TYPE PROPERTY VALUE Release)
endif()
set(CMAKE_CXX_EXTENSIONS OFF) # Kokkos refuses them.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(cmake/ParallelBuild.cmake)
if(ASSAY_KOKKOS_ROOTS)
  include(cmake/Superbuild.cmake)
  return()
endif()

include(GNUInstallDirs)
include(cmake/ChooseKokkos.cmake)
include(cmake/Install.cmake)
if(ASSAY_PROVISION)
  include(cmake/provision/Provision.cmake)
endif()

assay_find_kokkos()
add_subdirectory(common)
assay_install_library()

if(ASSAY_BUILD_SUITE)
  include(cmake/SuiteDependencies.cmake)
  include(cmake/SuiteOptions.cmake)
  include(cmake/HeaderCheck.cmake)
  enable_testing()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  add_subdirectory(perf_tests)
  add_subdirectory(unit_tests)
  add_subdirectory(cmake/tests)
endif()

if(PROJECT_IS_TOP_LEVEL)
  assay_add_parallel_build_targets()
  include(cmake/Archive.cmake)
endif()
