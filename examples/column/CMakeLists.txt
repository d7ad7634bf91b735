cmake_minimum_required(VERSION 3.25)
project(Column LANGUAGES CXX)

if(NOT TARGET Assay::assay)
  find_package(Assay 0.3 REQUIRED)
endif()

add_executable(column column.cpp)
target_link_libraries(column PRIVATE Assay::assay)
assay_use_kokkos_language(column) # For a Kokkos that was built as CUDA or HIP, not as C++.
# Intel's compiler otherwise regroups additions, and Assay then refuses every order but `fast`.
target_compile_options(column PRIVATE $<$<CXX_COMPILER_ID:IntelLLVM>:-fp-model=precise>)
target_link_options(column PRIVATE $<$<CXX_COMPILER_ID:IntelLLVM>:-fp-model=precise>)
