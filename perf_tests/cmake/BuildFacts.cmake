# Tells assay_perf_tests how it was compiled, for the context of its results.

set(compiler "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
if(TARGET CUDA::cudart AND CUDAToolkit_VERSION)
  string(APPEND compiler ", CUDA ${CUDAToolkit_VERSION}")
endif()

set(compiler_flags "${CMAKE_CXX_FLAGS}")
foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES CMAKE_BUILD_TYPE)
  string(TOUPPER "${config}" upper)
  string(REPLACE ">" "$<ANGLE-R>" flags "${CMAKE_CXX_FLAGS_${upper}}")
  string(APPEND compiler_flags "$<$<CONFIG:${config}>: ${flags}>")
endforeach()
string(APPEND compiler_flags
  " $<JOIN:$<FILTER:$<TARGET_PROPERTY:assay_perf_tests,COMPILE_OPTIONS>,EXCLUDE,^-W>, >")

file(READ harness/build_facts.hpp.in template)
string(CONFIGURE "${template}" facts @ONLY)
set(facts_folder "${CMAKE_CURRENT_BINARY_DIR}/facts/$<CONFIG>")
file(GENERATE OUTPUT "${facts_folder}/build_facts.hpp" CONTENT "${facts}"
     CONDITION "$<COMPILE_LANGUAGE:CXX>" TARGET assay_perf_tests)
target_include_directories(assay_perf_tests PRIVATE "${facts_folder}")
