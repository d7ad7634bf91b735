# Part of the provisioned Kokkos's package. Its libraries need a newer C runtime than the machine's,
# so every program that links them is made to start with the runtime that lies beside them.
function(assay_use_own_runtime)
  get_target_property(done Kokkos::kokkoscore INTERFACE_ASSAY_OWN_RUNTIME)
  if(done)
    return()
  endif()
  get_filename_component(runtime "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../../runtime" ABSOLUTE)
  file(GLOB loader "${runtime}/ld*.so.*")

  set_property(TARGET Kokkos::kokkoscore APPEND PROPERTY INTERFACE_LINK_OPTIONS
    "LINKER:--dynamic-linker=${loader}"
    "LINKER:--allow-shlib-undefined" # The linker sees the machine's older runtime.
    "LINKER:--disable-new-dtags")    # Unlike RUNPATH, RPATH also serves the libraries' own needs.
  # As a link item this follows the program's own RPATH, which can thus name a relocated copy.
  set_property(TARGET Kokkos::kokkoscore APPEND PROPERTY INTERFACE_LINK_LIBRARIES
    "-Wl,-rpath,\"${runtime}\"")

  # Every target that links Kokkos, however indirectly, then has ASSAY_OWN_RUNTIME set.
  set_property(TARGET Kokkos::kokkoscore PROPERTY INTERFACE_ASSAY_OWN_RUNTIME ON)
  set_property(TARGET Kokkos::kokkoscore APPEND PROPERTY COMPATIBLE_INTERFACE_BOOL ASSAY_OWN_RUNTIME)
endfunction()

assay_use_own_runtime()
