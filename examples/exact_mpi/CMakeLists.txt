cmake_minimum_required(VERSION 3.25)
project(ExactMpi LANGUAGES CXX)

if(NOT TARGET Assay::assay)
  find_package(Assay 0.3 REQUIRED)
endif()
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED)

add_executable(exact_mpi exact_mpi.cpp)
target_link_libraries(exact_mpi PRIVATE Assay::assay MPI::MPI_CXX)
assay_use_kokkos_language(exact_mpi) # For a Kokkos that was built as CUDA or HIP, not as C++.
# Intel's compiler otherwise regroups additions, and Assay then refuses every order but `fast`.
target_compile_options(exact_mpi PRIVATE $<$<CXX_COMPILER_ID:IntelLLVM>:-fp-model=precise>)
target_link_options(exact_mpi PRIVATE $<$<CXX_COMPILER_ID:IntelLLVM>:-fp-model=precise>)
