# assay_add_tests(target [WITHOUT_KOKKOS] [FILES files...] [SEES targets...])
# Adds tests to assay_unit_tests: those in FILES, or else all in and below this folder. They can
# include the targets that they SEE, and nothing else of the suite but common/ and support/.
function(assay_add_tests target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "WITHOUT_KOKKOS" "" "FILES;SEES")
  if(NOT arg_FILES)
    file(GLOB_RECURSE arg_FILES CONFIGURE_DEPENDS *.cpp)
  endif()
  add_library(${target} OBJECT ${arg_FILES})
  target_link_libraries(${target} PRIVATE assay_test_support assay_suite_options ${arg_SEES})
  if(arg_WITHOUT_KOKKOS)
    # No device compiler has to read them, and optimising them would be most of their build time.
    target_compile_options(${target} PRIVATE -O0)
  else()
    target_link_libraries(${target} PRIVATE assay_backends)
  endif()
  if(arg_WITHOUT_KOKKOS OR NOT "CUDA" IN_LIST ASSAY_BACKENDS) # Six files would take nvcc minutes.
    assay_compile_together(${target})
  endif()
  target_link_libraries(assay_unit_tests PRIVATE ${target})
endfunction()

add_executable(assay_unit_tests main.cpp)
target_link_libraries(assay_unit_tests PRIVATE assay_backends assay_test_support assay_suite_options)
assay_install_program(assay_unit_tests)

foreach(folder IN ITEMS support kokkos library harness report compile races)
  add_subdirectory(${folder})
endforeach()

assay_discover_tests(FILTER *)

add_test(NAME unit_tests.command_line
  COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/command_line_test.sh" $<TARGET_FILE:assay_unit_tests>)

# The tests whose subject is the number of threads, again with other numbers: the last is above the
# cores of the machine that configures. Threads that outnumber cores must sleep, not spin.
if("OPENMP" IN_LIST ASSAY_BACKENDS OR "THREADS" IN_LIST ASSAY_BACKENDS)
  ProcessorCount(cores)
  math(EXPR oversubscribed "${cores} + 5")
  foreach(threads IN ITEMS 1 2 3 ${oversubscribed})
    add_test(NAME unit_tests.with_${threads}_threads
      COMMAND assay_unit_tests --kokkos-num-threads=${threads} --gtest_brief=1
              "--gtest_filter=Slots/*:StreamStores/*:Orders/*:TeamReduce/*:Scan/*.Keeps*:ScanStress/*.Every*-*/Cuda*:*/Serial*")
    set_tests_properties(unit_tests.with_${threads}_threads PROPERTIES
      ENVIRONMENT "OMP_PROC_BIND=false;OMP_WAIT_POLICY=passive")
  endforeach()
endif()
