# Part of the installed package: completes Assay::bench for the project that has found it.
include("${CMAKE_CURRENT_LIST_DIR}/BuildFacts.cmake")

# Google Benchmark and fmt: the copies that were installed with Assay in `private_dir`, or else the
# files that it was built with. Another version of either might not fit its static libraries.
function(assay_link_bench_packages private_dir)
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/AssayBenchLinkedFiles.cmake")
  foreach(file IN LISTS files)
    get_filename_component(name "${file}" NAME)
    if(EXISTS "${private_dir}/${name}")
      set(file "${private_dir}/${name}")
    endif()
    # On the library that all the others link, so that it comes after them.
    set_property(TARGET Assay::assay_format APPEND PROPERTY INTERFACE_LINK_LIBRARIES "${file}")
  endforeach()
  find_package(Threads QUIET)
  set_property(TARGET Assay::assay_format APPEND PROPERTY INTERFACE_LINK_LIBRARIES
               ${CMAKE_THREAD_LIBS_INIT} ${CMAKE_DL_LIBS})
endfunction()

function(assay_start_kokkos_in_its_language)
  get_target_property(source Assay::bench INTERFACE_SOURCES)
  assay_source_in_kokkos_language("${source}" source)
  set_property(TARGET Assay::bench PROPERTY INTERFACE_SOURCES "${source}")
endfunction()

if(NOT TARGET Assay::bench)
  include("${CMAKE_CURRENT_LIST_DIR}/AssayBenchTargets.cmake")
  assay_link_bench_packages("${Assay_PRIVATE_DIR}")
  assay_start_kokkos_in_its_language()
  assay_record_build_facts(Assay::bench "${Assay_VERSION}" Kokkos::kokkos INTERFACE_COMPILE_OPTIONS)
endif()
