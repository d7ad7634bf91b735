# assay_check_headers compiles every public header alone, with the suite's warnings. CMake's own
# VERIFY_INTERFACE_HEADER_SETS could not be given those without passing them on to users.
block()
  get_target_property(headers assay HEADER_SET)
  if(NOT "CUDA" IN_LIST ASSAY_BACKENDS)
    list(FILTER headers EXCLUDE REGEX "/include/assay/backend/cuda")
  endif()

  add_library(assay_check_headers OBJECT EXCLUDE_FROM_ALL)
  target_link_libraries(assay_check_headers PRIVATE Assay::assay assay_suite_options)
  set_target_properties(assay_check_headers PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
  foreach(header IN LISTS headers)
    cmake_path(RELATIVE_PATH header BASE_DIRECTORY "${PROJECT_SOURCE_DIR}/common/include")
    set(source "${PROJECT_BINARY_DIR}/header_check/${header}.cpp")
    file(CONFIGURE OUTPUT "${source}" CONTENT "#include <${header}>\n")
    target_sources(assay_check_headers PRIVATE "${source}")
  endforeach()
endblock()
