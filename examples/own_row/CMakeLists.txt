# An application team's benchmark of its own kernel. It takes Assay from an installation in
# CMAKE_PREFIX_PATH or, if ASSAY_URL names a git repository, from there.
cmake_minimum_required(VERSION 3.25)
project(OwnRow LANGUAGES CXX)
set(CMAKE_CXX_EXTENSIONS OFF) # Kokkos refuses them.

if(ASSAY_URL)
  include(FetchContent)
  FetchContent_Declare(Assay GIT_REPOSITORY "${ASSAY_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(Assay)
else()
  find_package(Assay 0.3 REQUIRED)
endif()

add_executable(own_row own_row.cpp)
target_link_libraries(own_row PRIVATE Assay::bench)
assay_use_kokkos_language(own_row) # For a Kokkos that was built as CUDA or HIP, not as C++.
