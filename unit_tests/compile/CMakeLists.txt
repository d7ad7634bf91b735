# Code that must not compile, and the manual's examples, which must compile and run.

function(assay_add_refusal name source)
  set(target assay_refuses_${name})
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${target} PRIVATE Assay::assay)
  target_compile_options(${target} PRIVATE ${ARGN} $<$<CXX_COMPILER_ID:Clang>:-ferror-limit=0>)
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_test(NAME compile.refuses_${name}
    COMMAND "${CMAKE_COMMAND}" "-Dbuild=${CMAKE_BINARY_DIR}" -Dconfig=$<CONFIG> -Dtarget=${target}
            "-Dsource=${CMAKE_CURRENT_SOURCE_DIR}/${source}"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/ExpectErrors.cmake")
  set_tests_properties(compile.refuses_${name} PROPERTIES LABELS build RESOURCE_LOCK build_tree)
endfunction()

assay_add_refusal(misuse misuse.cpp -DASSAY_MISUSE)
assay_add_refusal(late_misuse late_misuse.cpp -DASSAY_MISUSE)
assay_add_refusal(fast_math_reproducible fast_math.cpp -DASSAY_MISUSE=reproducible -ffast-math)
assay_add_refusal(fast_math_serial fast_math.cpp -DASSAY_MISUSE=serial -ffast-math)

add_test(NAME compile.layers_of_the_library
  COMMAND "${CMAKE_COMMAND}" "-Dfolder=${PROJECT_SOURCE_DIR}/common/include/assay"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/CheckLayers.cmake")

# Each block of C++ in the page becomes the body of a function.
set(page "${PROJECT_SOURCE_DIR}/docs/library.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${page}")
file(READ "${page}" rest)
set(count 0)
set(examples "")
set(calls "")
while(rest MATCHES "```cpp\n([^`]*)```(.*)")
  math(EXPR count "${count} + 1")
  string(APPEND examples "void example_${count}([[maybe_unused]] const Exec& exec) {\n${CMAKE_MATCH_1}}\n")
  string(APPEND calls "  example_${count}(Exec());\n")
  set(rest "${CMAKE_MATCH_2}")
endwhile()
if(count EQUAL 0)
  message(FATAL_ERROR "${page} has no examples.")
endif()
configure_file(examples.cpp.in examples.cpp @ONLY)
add_executable(assay_examples "${CMAKE_CURRENT_BINARY_DIR}/examples.cpp")
target_link_libraries(assay_examples PRIVATE Assay::assay assay_suite_options)
set_target_properties(assay_examples PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
add_test(NAME compile.examples_of_the_manual COMMAND assay_examples)

# The example projects, as parts of this build.
add_subdirectory("${PROJECT_SOURCE_DIR}/examples/column" column)
target_link_libraries(column PRIVATE assay_suite_options)
set_target_properties(column PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/column")
add_test(NAME compile.example_column COMMAND column 300 73)

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_FOUND AND NOT ASSAY_SANITIZE) # MPI libraries leak by design.
  add_subdirectory("${PROJECT_SOURCE_DIR}/examples/exact_mpi" exact_mpi)
  target_link_libraries(exact_mpi PRIVATE assay_suite_options)
  set_target_properties(exact_mpi PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/exact_mpi")
  add_test(NAME compile.example_exact_mpi
    COMMAND "${MPIEXEC_EXECUTABLE}" ${MPIEXEC_NUMPROC_FLAG} 3 $<TARGET_FILE:exact_mpi> --kokkos-num-threads=1)
  # Open MPI 4 and 5 each refuse root, and more ranks than cores, unless told otherwise.
  set_property(TEST compile.example_exact_mpi PROPERTY ENVIRONMENT
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
    PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe)
endif()

add_executable(assay_finalize_hook finalize_hook.cpp)
target_link_libraries(assay_finalize_hook PRIVATE Assay::assay assay_suite_options)
set_target_properties(assay_finalize_hook PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
add_test(NAME compile.sum_in_a_finalize_hook COMMAND assay_finalize_hook)

assay_add_refusal(reference_misuse reference_misuse.cpp -DASSAY_MISUSE)
target_link_libraries(assay_refuses_reference_misuse PRIVATE assay_family_headers)

add_executable(assay_unwritten unwritten_under_fast_math.cpp)
target_link_libraries(assay_unwritten PRIVATE Assay::assay assay_testing)
target_compile_options(assay_unwritten PRIVATE -ffast-math)
set_target_properties(assay_unwritten PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
add_test(NAME compile.validation_under_fast_math COMMAND assay_unwritten)

add_executable(assay_finite_math finite_math.cpp)
target_link_libraries(assay_finite_math PRIVATE Assay::assay)
target_compile_options(assay_finite_math PRIVATE -ffinite-math-only)
set_target_properties(assay_finite_math PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
add_test(NAME compile.nan_wins_under_finite_math COMMAND assay_finite_math)

if("CUDA" IN_LIST ASSAY_BACKENDS AND ASSAY_KOKKOS_COMPILER_ID STREQUAL "NVIDIA")
  add_executable(assay_flushing_gpu flushing_gpu.cpp)
  target_link_libraries(assay_flushing_gpu PRIVATE Assay::assay)
  target_compile_options(assay_flushing_gpu PRIVATE --use_fast_math)
  set_target_properties(assay_flushing_gpu PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  add_test(NAME compile.subnormals_under_use_fast_math COMMAND assay_flushing_gpu)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND NOT "CUDA" IN_LIST ASSAY_BACKENDS)
  add_executable(assay_regrouped regrouped.cpp)
  target_link_libraries(assay_regrouped PRIVATE Assay::assay)
  target_compile_options(assay_regrouped PRIVATE
    -O2 -fassociative-math -fno-signed-zeros -fno-trapping-math)
  set_target_properties(assay_regrouped PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  add_test(NAME compile.refuses_regrouped_additions COMMAND assay_regrouped)
endif()
