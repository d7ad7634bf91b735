# A folder of the suite is one target. Its include path shows that folder alone, through a link in
# the build tree, so a file can include only what its target links: a cycle does not compile.
include_guard()

# Lets those who link `target` include this folder's files as "<prefix>/<file>".
function(assay_expose_folder target scope prefix)
  set(root "${CMAKE_CURRENT_BINARY_DIR}/include")
  cmake_path(GET prefix PARENT_PATH parent)
  file(MAKE_DIRECTORY "${root}/${parent}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${root}/${prefix}" SYMBOLIC)
  target_include_directories(${target} ${scope} "$<BUILD_INTERFACE:${root}>")
endfunction()

# Compiles the target's files six at a time, since reading the headers takes longer than most of
# them. Their private names must then differ.
function(assay_compile_together target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)
endfunction()

# assay_add_folder(target INCLUDED_AS prefix [BUILDS_ON folders...] [USES packages...]
#                  [EXCEPT files...])
# Makes a static library, which needs no Kokkos, of every .cpp file in and below this folder.
# Whoever links it may include the folders that it BUILDS_ON too, but not the packages that it USES.
function(assay_add_folder target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "INCLUDED_AS" "BUILDS_ON;USES;EXCEPT")
  file(GLOB_RECURSE sources RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS *.cpp)
  list(REMOVE_ITEM sources "" ${arg_EXCEPT})
  add_library(${target} STATIC ${sources})
  assay_compile_together(${target})
  assay_expose_folder(${target} PUBLIC ${arg_INCLUDED_AS})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_link_libraries(${target} PUBLIC ${arg_BUILDS_ON})
  foreach(used IN ITEMS assay_suite_options ${arg_USES})
    target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:${used}>)
  endforeach()
  set_property(GLOBAL APPEND PROPERTY ASSAY_FOLDER_LIBRARIES ${target})
endfunction()
