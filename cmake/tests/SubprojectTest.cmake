install_kokkos(openmp 5.2.2 OPENMP SERIAL)
install_kokkos(cuda 4.7.01 SERIAL CUDA)

function(write_parent before after)
  file(WRITE "${work}/parent/CMakeLists.txt" "
    cmake_minimum_required(VERSION 3.25)
    project(Parent CXX)
    ${before}
    add_subdirectory(\"${assay}\" assay)
    ${after}")
endfunction()

function(test_gets_the_library_alone)
  set_prefix_path(openmp)
  write_parent("" [[
    get_directory_property(own DIRECTORY "${Assay_SOURCE_DIR}" BUILDSYSTEM_TARGETS)
    get_directory_property(folders DIRECTORY "${Assay_SOURCE_DIR}" SUBDIRECTORIES)
    list(LENGTH folders count)
    get_target_property(links Assay::assay INTERFACE_LINK_LIBRARIES)
    message(STATUS "targets (${own}), folders ${count}, type (${CMAKE_BUILD_TYPE}), links ${links}")]])
  unset(ENV{CMAKE_BUILD_TYPE})
  configure("${work}/parent")
  expect_success("targets (), folders 1, type (), links Kokkos::kokkos")
endfunction()

function(test_kokkos_that_the_parent_found_is_used)
  set_prefix_path(cuda)
  write_parent("find_package(Kokkos PATHS \"${work}/openmp\" NO_DEFAULT_PATH)" "")
  configure("${work}/parent" -DKokkos_ENABLE_SERIAL=OFF)
  expect_success("Assay: backends OPENMP --")
endfunction()

function(test_kokkos_that_the_parent_builds_is_used)
  write_parent([[
    option(Kokkos_ENABLE_THREADS "" ON)
    add_library(kokkos INTERFACE)
    add_library(Kokkos::kokkos ALIAS kokkos)]] "")
  configure("${work}/parent")
  expect_success("Assay: backends THREADS --")
endfunction()

function(test_compiler_launcher_gets_the_cuda_compiler)
  set_prefix_path(cuda)
  file(WRITE "${work}/parent/with.cpp" "")
  file(WRITE "${work}/parent/without.cpp" "")
  write_parent("" [[
    add_library(with OBJECT with.cpp)
    target_link_libraries(with PRIVATE Assay::assay)
    add_library(without OBJECT without.cpp)]])
  configure("${work}/parent" "-DCMAKE_CXX_COMPILER_LAUNCHER=echo;launched")
  expect_success()

  run("${CMAKE_COMMAND}" --build "${build}" --target with)
  expect_success("launched ${work}/cuda/bin/nvcc_wrapper -DKOKKOS_DEPENDENCE")
  run("${CMAKE_COMMAND}" --build "${build}" --target without)
  expect_success("launched ${compiler} ")
endfunction()
