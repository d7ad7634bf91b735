# assay_suite_options: the flags of every target of the suite, whether it uses Kokkos or not.

# Defines the macro `name` as a string, in the header "generated/<name in lower case>.hpp". A flag
# would not do: nvcc_wrapper garbles its quotes on the way to the host compiler.
function(assay_define_text target scope name text)
  string(TOLOWER "${name}" file)
  set(root "${CMAKE_CURRENT_BINARY_DIR}/texts/$<CONFIG>")
  file(GENERATE OUTPUT "${root}/generated/${file}.hpp"
       CONTENT "#pragma once\n#define ${name} \"${text}\"\n")
  target_include_directories(${target} ${scope} "${root}")
endfunction()

add_library(assay_suite_options INTERFACE)
target_compile_features(assay_suite_options INTERFACE cxx_std_20)
assay_define_text(assay_suite_options INTERFACE ASSAY_VERSION "${PROJECT_VERSION}")

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang|IntelLLVM")
  target_compile_options(assay_suite_options INTERFACE
    -Wall -Wextra -Wshadow $<$<BOOL:${ASSAY_WERROR}>:$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-Xcompiler=>-Werror>)
  if(NOT "CUDA" IN_LIST ASSAY_BACKENDS) # The host code that nvcc writes is not pedantic C++.
    target_compile_options(assay_suite_options INTERFACE -Wpedantic)
  endif()
endif()

# Where nvcc_wrapper is the compiler itself, files without Kokkos still go to the host compiler, as
# they do under Kokkos's launcher. nvcc can't compile fmt 9's checks of format strings.
if(CMAKE_CXX_COMPILER MATCHES "nvcc_wrapper$")
  target_compile_options(assay_suite_options INTERFACE
    "$<$<NOT:$<IN_LIST:KOKKOS_DEPENDENCE,$<TARGET_PROPERTY:COMPILE_DEFINITIONS>>>:--host-only>")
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
