# A Kokkos that was built with Kokkos_ENABLE_COMPILE_AS_CMAKE_LANGUAGE gives its flags only to files
# that CMake compiles as CUDA, or as HIP. With any other Kokkos, nothing here has an effect.
include_guard()

# Remembers what the variables of Kokkos's package file say, for every folder.
function(assay_note_kokkos_language)
  set(language "${Kokkos_COMPILE_LANGUAGE}")
  if(NOT language MATCHES "^(CUDA|HIP)$")
    return()
  endif()
  set_property(GLOBAL PROPERTY ASSAY_KOKKOS_LANGUAGE ${language})
  set_property(GLOBAL PROPERTY ASSAY_KOKKOS_ARCHITECTURES ${Kokkos_${language}_ARCHITECTURES})
  set_property(GLOBAL PROPERTY ASSAY_KOKKOS_IS_RELOCATABLE ${Kokkos_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE})
endfunction()

# assay_use_kokkos_language(targets...)
# Enables Kokkos's language, and compiles the targets' C++ files in it, for Kokkos's architecture.
# It is a macro because a function can't enable a language.
macro(assay_use_kokkos_language)
  get_property(assay_language GLOBAL PROPERTY ASSAY_KOKKOS_LANGUAGE)
  if(assay_language AND NOT CMAKE_${assay_language}_COMPILER_LOADED)
    if(assay_language STREQUAL "CUDA" AND CMAKE_VERSION VERSION_LESS 3.25.2)
      message(FATAL_ERROR "This Kokkos uses CMake's CUDA language, which has C++20 from CMake 3.25.2 on.")
    endif()
    if(NOT DEFINED CMAKE_${assay_language}_ARCHITECTURES) # Or CMake would look for a GPU.
      get_property(CMAKE_${assay_language}_ARCHITECTURES GLOBAL PROPERTY ASSAY_KOKKOS_ARCHITECTURES)
    endif()
    enable_language(${assay_language})
  endif()
  if(assay_language)
    assay_compile_in_language(${assay_language} ${ARGN})
  endif()
  unset(assay_language)
endmacro()

function(assay_compile_in_language language)
  get_property(architectures GLOBAL PROPERTY ASSAY_KOKKOS_ARCHITECTURES)
  get_property(is_relocatable GLOBAL PROPERTY ASSAY_KOKKOS_IS_RELOCATABLE)
  foreach(target IN LISTS ARGN)
    get_target_property(folder ${target} SOURCE_DIR)
    get_property(sources TARGET ${target} PROPERTY SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.(cpp|cxx|cc)$")
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}")
      set_property(SOURCE "${source}" TARGET_DIRECTORY ${target} PROPERTY LANGUAGE ${language})
    endforeach()
    set_target_properties(${target} PROPERTIES
      ${language}_ARCHITECTURES "${architectures}" ${language}_STANDARD 20 ${language}_EXTENSIONS OFF
      CUDA_SEPARABLE_COMPILATION "${is_relocatable}")
  endforeach()
endfunction()

# Sets `out` to a file that has the code of `source`, and whose suffix makes any project compile it
# in Kokkos's language.
function(assay_source_in_kokkos_language source out)
  get_property(language GLOBAL PROPERTY ASSAY_KOKKOS_LANGUAGE)
  set(file "${source}")
  if(language)
    string(REPLACE CUDA cu suffix ${language})
    string(REPLACE HIP hip suffix ${suffix})
    get_filename_component(name "${source}" NAME_WE)
    set(file "${CMAKE_CURRENT_BINARY_DIR}/assay_${name}.${suffix}")
    file(CONFIGURE OUTPUT "${file}" CONTENT "#include \"@source@\"\n" @ONLY)
  endif()
  set(${out} "${file}" PARENT_SCOPE)
endfunction()
