# Fails if a header of the library in `folder` includes one of a higher layer. The layers are, from
# the top: the public headers, backend, and detail.
set(allowed_in_detail "^assay/detail/")
set(allowed_in_backend "^assay/(backend|detail)/")

foreach(layer IN ITEMS detail backend)
  file(GLOB_RECURSE headers "${folder}/${layer}/*.hpp")
  if(NOT headers)
    message(FATAL_ERROR "${folder}/${layer} has no headers.")
  endif()
  foreach(header IN LISTS headers)
    file(STRINGS "${header}" includes REGEX "^#include [<\"]assay/")
    list(TRANSFORM includes REPLACE "^#include .([^>\"]*).*" "\\1")
    list(FILTER includes EXCLUDE REGEX "${allowed_in_${layer}}")
    if(includes)
      message(SEND_ERROR "${header} includes ${includes}, of a higher layer.")
    endif()
  endforeach()
endforeach()
