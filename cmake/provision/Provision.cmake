# Unpacks what is missing from Debian's binary packages and appends it to CMAKE_PREFIX_PATH, where
# the rest of the build finds it like any other installation.
include("${CMAKE_CURRENT_LIST_DIR}/../SuitePackages.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Apt.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/DebianKokkos.cmake")

function(assay_has_fitting_kokkos out)
  set(chosen TRUE)
  if(NOT TARGET Kokkos::kokkos)
    assay_list_kokkos(installations)
    assay_first_fitting_kokkos("${installations}" chosen rejections)
  endif()
  set(${out} "${chosen}" PARENT_SCOPE)
endfunction()

function(assay_kokkos_needs_provisioning out)
  set(${out} FALSE PARENT_SCOPE)
  # Whoever names an installation wants a verdict on that one, never on a substitute.
  if(Kokkos_DIR OR Kokkos_ROOT OR NOT "$ENV{Kokkos_ROOT}" STREQUAL "")
    return()
  endif()
  assay_has_fitting_kokkos(has_kokkos)
  assay_kokkos_objection(${ASSAY_OLDEST_KOKKOS} OPENMP objection_to_debian_kokkos)
  if(NOT has_kokkos AND NOT objection_to_debian_kokkos)
    set(${out} TRUE PARENT_SCOPE)
  endif()
endfunction()

function(assay_provision_suite_packages root release)
  list(APPEND CMAKE_PREFIX_PATH "${root}/usr")
  assay_find_suite_packages(missing debian_packages)
  if(missing)
    # They are built for this release, so the machine's own C and C++ runtimes serve them.
    assay_unpack_debian_packages(SUITE ${release} INTO "${root}" PACKAGES ${debian_packages}
                                 EXCEPT "${ASSAY_DEBIAN_RUNTIMES}")
  endif()

  file(GLOB shared_libraries "${root}/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/*.so.*")
  install(FILES ${shared_libraries} DESTINATION "${ASSAY_INSTALL_PRIVATEDIR}")
  if(EXISTS "${root}/usr/share/doc")
    install(DIRECTORY "${root}/usr/share/doc" DESTINATION "${ASSAY_INSTALL_PRIVATEDIR}"
            FILES_MATCHING PATTERN copyright)
  endif()
  return(PROPAGATE CMAKE_PREFIX_PATH)
endfunction()

function(assay_provision directory)
  assay_debian_release(release)
  if(NOT release)
    message(STATUS "Assay: provisioning needs Debian and apt, so these must be installed: Kokkos "
                   "and, for the programs, GoogleTest, Google Benchmark, RapidJSON, "
                   "CLI11 and fmt")
    return()
  endif()

  # Debian's packages keep their libraries in a folder of this name. Only its own compilers tell CMake.
  if(NOT CMAKE_LIBRARY_ARCHITECTURE)
    string(REPLACE ppc powerpc CMAKE_LIBRARY_ARCHITECTURE "${CMAKE_SYSTEM_PROCESSOR}-linux-gnu")
  endif()

  assay_kokkos_needs_provisioning(needed)
  if(needed)
    assay_provision_kokkos("${directory}/kokkos")
    list(APPEND CMAKE_PREFIX_PATH "${directory}/kokkos")
  endif()

  # Without a Kokkos configuring is about to stop, and should not wait for downloads first.
  assay_has_fitting_kokkos(has_kokkos)
  if(has_kokkos AND (ASSAY_BUILD_SUITE OR NOT PROJECT_IS_TOP_LEVEL))
    assay_provision_suite_packages("${directory}/${release}" ${release})
  endif()
  return(PROPAGATE CMAKE_PREFIX_PATH CMAKE_LIBRARY_ARCHITECTURE)
endfunction()

assay_provision("${PROJECT_BINARY_DIR}/provisioned")
