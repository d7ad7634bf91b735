# assay_suite_options: the flags of every target of the suite, whether it uses Kokkos or not.

add_library(assay_suite_options INTERFACE)
target_compile_features(assay_suite_options INTERFACE cxx_std_20)
target_compile_definitions(assay_suite_options INTERFACE ASSAY_VERSION="${PROJECT_VERSION}")

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang|IntelLLVM")
  target_compile_options(assay_suite_options INTERFACE
    -Wall -Wextra -Wshadow $<$<BOOL:${ASSAY_WERROR}>:$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-Xcompiler=>-Werror>)
  if(NOT "CUDA" IN_LIST ASSAY_BACKENDS) # The host code that nvcc writes is not pedantic C++.
    target_compile_options(assay_suite_options INTERFACE -Wpedantic)
  endif()
endif()

# Intel's compiler otherwise regroups additions and flushes subnormal numbers to zero.
if(CMAKE_CXX_COMPILER_ID STREQUAL "IntelLLVM")
  target_compile_options(assay_suite_options INTERFACE -fp-model=precise)
  target_link_options(assay_suite_options INTERFACE -fp-model=precise)
endif()

# SYCL's device pass drops the constructor of a Registration, and then calls the object unused.
if("SYCL" IN_LIST ASSAY_BACKENDS)
  target_compile_options(assay_suite_options INTERFACE -Wno-unused-const-variable)
endif()

if(ASSAY_NATIVE)
  include(CheckCXXCompilerFlag)
  check_cxx_compiler_flag(-march=native ASSAY_HAS_MARCH_NATIVE)
  target_compile_options(assay_suite_options INTERFACE
    $<IF:$<BOOL:${ASSAY_HAS_MARCH_NATIVE}>,-march=native,-mcpu=native>) # POWER has no -march.
endif()

if(ASSAY_SANITIZE)
  # Two flags, because nvcc splits a host flag at its commas.
  set(sanitizers -fsanitize=address -fsanitize=undefined)
  target_compile_options(assay_suite_options INTERFACE
    ${sanitizers} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_link_options(assay_suite_options INTERFACE ${sanitizers})
endif()
