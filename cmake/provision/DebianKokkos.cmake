# Turns Debian unstable's Kokkos into an installation that works from any folder:
#   include/, lib/<arch>/   Kokkos and its CMake package
#   runtime/                the loader and the C, C++ and OpenMP runtimes that it was built against
#   doc/                    the packages' copyright notices
include_guard()

function(assay_provision_kokkos prefix)
  if(NOT EXISTS "${prefix}")
    # It gets its name last, so that an interrupted attempt is never taken for a whole one.
    set(unpacked "${prefix}.unpacked")
    set(draft "${prefix}.draft")
    file(REMOVE_RECURSE "${unpacked}" "${draft}")
    assay_unpack_debian_packages(SUITE unstable INTO "${unpacked}" PACKAGES libkokkos-dev)
    assay_arrange_kokkos("${unpacked}/usr" "${draft}")
    assay_mend_kokkos_package("${draft}")
    file(RENAME "${draft}" "${prefix}")
    file(REMOVE_RECURSE "${unpacked}")
  endif()
  # At every configuration, so that an older build tree gets this version's.
  file(COPY "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/UseOwnRuntime.cmake"
       DESTINATION "${prefix}/lib/${CMAKE_LIBRARY_ARCHITECTURE}/cmake/Kokkos")

  install(DIRECTORY "${prefix}" DESTINATION "${ASSAY_INSTALL_PRIVATEDIR}" USE_SOURCE_PERMISSIONS)
  file(GLOB loader RELATIVE "${prefix}" "${prefix}/runtime/ld*.so.*")
  cmake_language(EVAL CODE "cmake_language(DEFER CALL assay_install_launchers ${loader})")
endfunction()

function(assay_arrange_kokkos usr prefix)
  set(lib "lib/${CMAKE_LIBRARY_ARCHITECTURE}")
  file(COPY "${usr}/include" DESTINATION "${prefix}")
  file(COPY "${usr}/share/doc" DESTINATION "${prefix}" FILES_MATCHING PATTERN copyright)
  file(GLOB kokkos_libraries "${usr}/${lib}/libkokkos*")
  file(COPY ${kokkos_libraries} "${usr}/${lib}/cmake" DESTINATION "${prefix}/${lib}")
  file(GLOB runtime_libraries "${usr}/${lib}/*.so.*")
  list(REMOVE_ITEM runtime_libraries ${kokkos_libraries})
  file(COPY ${runtime_libraries} DESTINATION "${prefix}/runtime")
endfunction()

function(assay_mend_kokkos_package prefix)
  set(package "${prefix}/lib/${CMAKE_LIBRARY_ARCHITECTURE}/cmake/Kokkos")
  file(GLOB target_files "${package}/KokkosTargets*.cmake")
  foreach(target_file IN LISTS target_files)
    file(READ "${target_file}" text)
    string(REPLACE "\"/usr/include" "\"\${_IMPORT_PREFIX}/include" text "${text}")
    file(WRITE "${target_file}" "${text}")

    # Debian leaves out the archives of the header-only parts, which hold no code.
    string(REGEX MATCHALL "/lib/[^\" ]+\\.a\"" archives "${text}")
    list(TRANSFORM archives REPLACE "\"" "")
    foreach(archive IN LISTS archives)
      if(NOT EXISTS "${prefix}${archive}")
        file(WRITE "${prefix}${archive}" "!<arch>\n")
      endif()
    endforeach()
  endforeach()

  file(APPEND "${package}/KokkosConfig.cmake"
       "\ninclude(\"\${CMAKE_CURRENT_LIST_DIR}/UseOwnRuntime.cmake\")\n")
endfunction()

# A program names its loader by an absolute path, here one in the build tree. So an installed
# program that links this Kokkos is moved aside, and a script starts it with the installed loader.
function(assay_install_launchers loader)
  assay_path_from_programs("${ASSAY_INSTALL_PRIVATEDIR}/kokkos" kokkos)
  set(launcher "${PROJECT_BINARY_DIR}/provisioned/launcher.sh")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/launcher.sh.in" "${launcher}" @ONLY)

  install(FILES "${CMAKE_BINARY_DIR}/llvm_openmp/libgomp.so.1"
          DESTINATION "${ASSAY_INSTALL_PRIVATEDIR}" OPTIONAL)

  get_property(programs GLOBAL PROPERTY ASSAY_INSTALLED_PROGRAMS)
  foreach(program IN LISTS programs)
    set(needs_loader "$<BOOL:$<TARGET_PROPERTY:${program},ASSAY_OWN_RUNTIME>>")
    set_property(TARGET ${program} APPEND PROPERTY INSTALL_RPATH
      "$<${needs_loader}:$ORIGIN/${kokkos}/lib/${CMAKE_LIBRARY_ARCHITECTURE}>"
      "$<${needs_loader}:$ORIGIN/${kokkos}/runtime>")
    install(CODE "
      if(${needs_loader})
        set(bin \"${CMAKE_INSTALL_BINDIR}\")
        cmake_path(ABSOLUTE_PATH bin BASE_DIRECTORY \"\${CMAKE_INSTALL_PREFIX}\")
        set(name \"$<TARGET_FILE_NAME:${program}>\")
        file(INSTALL \"\$ENV{DESTDIR}\${bin}/\${name}\" DESTINATION \"\${bin}/../libexec\" TYPE PROGRAM)
        file(REMOVE \"\$ENV{DESTDIR}\${bin}/\${name}\")
        file(INSTALL \"${launcher}\" DESTINATION \"\${bin}\" TYPE PROGRAM RENAME \"\${name}\")
      endif()")
  endforeach()
endfunction()
