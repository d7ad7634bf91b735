include_guard()

# Gives whoever links `target` the header assay_build_facts.hpp, which says how programs are
# compiled, for the context of their results. The flags are those of the whole project, and those in
# `property` of the target `flags_of`.
function(assay_record_build_facts target assay_version flags_of property)
  set(compiler "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
  if(TARGET CUDA::cudart AND CUDAToolkit_VERSION)
    string(APPEND compiler ", CUDA ${CUDAToolkit_VERSION}")
  endif()

  get_property(language GLOBAL PROPERTY ASSAY_KOKKOS_LANGUAGE)
  if(NOT language)
    set(language CXX)
  endif()
  set(compiler_flags "${CMAKE_${language}_FLAGS}")
  foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES CMAKE_BUILD_TYPE)
    string(TOUPPER "${config}" upper)
    string(REPLACE ">" "$<ANGLE-R>" flags "${CMAKE_${language}_FLAGS_${upper}}")
    string(APPEND compiler_flags "$<$<CONFIG:${config}>: ${flags}>")
  endforeach()
  string(APPEND compiler_flags
    " $<JOIN:$<FILTER:$<TARGET_PROPERTY:${flags_of},${property}>,EXCLUDE,^-W>, >")

  file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/assay_build_facts.hpp.in" template)
  string(CONFIGURE "${template}" facts @ONLY)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/assay_build_facts/$<CONFIG>")
  file(GENERATE OUTPUT "${folder}/assay_build_facts.hpp" CONTENT "${facts}"
       CONDITION "$<COMPILE_LANGUAGE:CXX>" TARGET ${flags_of})
  foreach(config IN ITEMS "" ${CMAKE_CONFIGURATION_TYPES} ${CMAKE_BUILD_TYPE})
    # An imported target's include directories must exist before anything is generated.
    file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/assay_build_facts/${config}")
  endforeach()
  target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${folder}>")
endfunction()
