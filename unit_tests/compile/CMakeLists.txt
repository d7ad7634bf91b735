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
