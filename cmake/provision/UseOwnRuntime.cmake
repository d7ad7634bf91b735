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

  # Clang's programs bring LLVM's OpenMP runtime. If GCC's were loaded too, it would bind the main
  # thread first and leave LLVM's one core. LLVM's has GCC's interface, so it stands in for both.
  set(search_path "${runtime}")
  if("omp" IN_LIST OpenMP_CXX_LIB_NAMES)
    set(stand_in "${CMAKE_BINARY_DIR}/llvm_openmp")
    file(MAKE_DIRECTORY "${stand_in}")
    file(REAL_PATH "${OpenMP_omp_LIBRARY}" libomp)
    file(CREATE_LINK "${libomp}" "${stand_in}/libgomp.so.1" SYMBOLIC)
    string(PREPEND search_path "${stand_in}:")
  endif()
  # As a link item this follows the program's own RPATH, which can thus name a relocated copy.
  # The last slash matters: the linker would store the symbol "time" as the end of "runtime", and
  # installing, which rewrites the path, would then erase that name.
  set_property(TARGET Kokkos::kokkoscore APPEND PROPERTY INTERFACE_LINK_LIBRARIES
    "-Wl,-rpath,\"${search_path}/\"")

  # Every target that links Kokkos, however indirectly, then has ASSAY_OWN_RUNTIME set.
  set_property(TARGET Kokkos::kokkoscore PROPERTY INTERFACE_ASSAY_OWN_RUNTIME ON)
  set_property(TARGET Kokkos::kokkoscore APPEND PROPERTY COMPATIBLE_INTERFACE_BOOL ASSAY_OWN_RUNTIME)
endfunction()

assay_use_own_runtime()
