# Builds each known defect's program on its own, with Kokkos alone. A program exits with 0 if this
# Kokkos is right, on its default execution space.
#   cmake -B build -DKokkos_ROOT=PREFIX && cmake --build build && ctest --test-dir build
cmake_minimum_required(VERSION 3.25)
project(KokkosDefects LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)

find_package(Kokkos REQUIRED)
find_package(Threads REQUIRED)
enable_testing()

file(GLOB programs *.cpp)
foreach(program IN LISTS programs)
  cmake_path(GET program STEM name)
  add_executable(${name} "${program}")
  target_link_libraries(${name} PRIVATE Kokkos::kokkos Threads::Threads)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 60)
endforeach()
set_target_properties(hidden_symbols_see_one_thread PROPERTIES CXX_VISIBILITY_PRESET hidden)
