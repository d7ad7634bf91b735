# What `cmake --install` lays down. Every path in it is relative, so the tree can be moved.
include_guard()
include(CMakePackageConfigHelpers)

# Dependencies that are shipped with Assay go here: shared libraries directly, and a Kokkos under
# kokkos/. The programs and the CMake package look there first.
set(ASSAY_INSTALL_PRIVATEDIR "${CMAKE_INSTALL_LIBDIR}/assay")

# Sets `out` to the way from the installed programs to the installed `directory`.
function(assay_path_from_programs directory out)
  cmake_path(ABSOLUTE_PATH directory BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
  cmake_path(RELATIVE_PATH directory BASE_DIRECTORY "${CMAKE_INSTALL_FULL_BINDIR}")
  set(${out} "${directory}" PARENT_SCOPE)
endfunction()

# Installs the program assay_<name>, and offers it as Assay::<name>.
function(assay_install_program target)
  assay_path_from_programs("${ASSAY_INSTALL_PRIVATEDIR}" private)
  set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${private}")
  set_property(TARGET ${target} PROPERTY INSTALL_RPATH_USE_LINK_PATH ON)
  set_property(GLOBAL APPEND PROPERTY ASSAY_INSTALLED_PROGRAMS ${target})
  string(REPLACE assay_ "" name ${target})
  add_executable(Assay::${name} ALIAS ${target})
  set_property(TARGET ${target} PROPERTY EXPORT_NAME ${name})
  install(TARGETS ${target} EXPORT AssayProgramTargets)
endfunction()

# The programs' targets, and the examples.
function(assay_install_suite)
  install(EXPORT AssayProgramTargets NAMESPACE Assay:: DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/Assay")
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/examples" DESTINATION "${CMAKE_INSTALL_DATADIR}/assay"
          USE_SOURCE_PERMISSIONS PATTERN build EXCLUDE PATTERN __pycache__ EXCLUDE)
endfunction()

function(assay_install_library)
  get_target_property(kokkos_is_installed Kokkos::kokkos IMPORTED)
  if(NOT kokkos_is_installed AND NOT PROJECT_IS_TOP_LEVEL)
    return() # Whether and how its own Kokkos is exported is for the parent project to say.
  endif()

  set(destination "${CMAKE_INSTALL_LIBDIR}/cmake/Assay")
  install(TARGETS assay EXPORT AssayTargets FILE_SET HEADERS)
  install(EXPORT AssayTargets NAMESPACE Assay:: DESTINATION "${destination}")

  set(lasting_kokkos_dir "${ASSAY_KOKKOS_DIR}")
  file(REAL_PATH "${CMAKE_BINARY_DIR}" build_tree)
  cmake_path(IS_PREFIX build_tree "${lasting_kokkos_dir}" is_in_build_tree)
  if(is_in_build_tree)
    set(lasting_kokkos_dir "")
  endif()

  set(package "${PROJECT_BINARY_DIR}/package")
  configure_package_config_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/AssayConfig.cmake.in"
    "${package}/AssayConfig.cmake" INSTALL_DESTINATION "${destination}"
    PATH_VARS ASSAY_INSTALL_PRIVATEDIR NO_SET_AND_CHECK_MACRO)
  write_basic_package_version_file("${package}/AssayConfigVersion.cmake"
    COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
  install(FILES "${package}/AssayConfig.cmake" "${package}/AssayConfigVersion.cmake"
                cmake/AssayTests.cmake cmake/KokkosLanguage.cmake cmake/ListTests.cmake.in
                cmake/RunBench.cmake
          DESTINATION "${destination}")
  install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/Assay")
endfunction()
