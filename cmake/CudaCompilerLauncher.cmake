# A CUDA Kokkos puts kokkos_launch_compiler before every compile command, to swap the compiler for
# nvcc_wrapper. That script looks at the command's first word alone, so with a launcher such as
# ccache in front it lets the host compiler loose on CUDA code. Ours looks further.
include_guard()

function(assay_keep_compiler_launcher_working)
  get_property(rule GLOBAL PROPERTY RULE_LAUNCH_COMPILE)
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER OR NOT rule MATCHES "kokkos_launch_compiler")
    return()
  endif()

  set(cuda_compiler "${Kokkos_CXX_COMPILER}")
  if(Kokkos_CXX_COMPILER_ID STREQUAL "NVIDIA")
    set(cuda_compiler "${Kokkos_NVCC_WRAPPER}")
  endif()
  set(host_compiler "${Kokkos_CXX_COMPILER}")
  if(host_compiler MATCHES "nvcc_wrapper$")
    set(host_compiler "${CMAKE_CXX_COMPILER}")
  endif()

  set(script "${PROJECT_BINARY_DIR}/swap_compiler.sh")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/swap_compiler.sh.in" "${script}" @ONLY)
  set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE "sh \"${script}\"")
endfunction()
