# Compiles every target of the suite that uses Kokkos in Kokkos's language. Include it last.

# Sets `out` to the targets in and below `folder` that link one of those that bring Kokkos.
function(assay_targets_with_kokkos folder out)
  set(found "")
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(links TARGET ${target} PROPERTY LINK_LIBRARIES)
    if(links MATCHES "(^|;)(Assay::assay|Assay::bench|assay_backends)(;|$)")
      list(APPEND found ${target})
    endif()
  endforeach()
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    assay_targets_with_kokkos("${child}" below)
    list(APPEND found ${below})
  endforeach()
  set(${out} "${found}" PARENT_SCOPE)
endfunction()

assay_targets_with_kokkos("${PROJECT_SOURCE_DIR}" targets_with_kokkos)
assay_use_kokkos_language(${targets_with_kokkos})
