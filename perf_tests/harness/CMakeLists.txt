# All of the harness that needs no Kokkos, so that no device compiler has to read its libraries, and
# an installation serves any Kokkos.
assay_add_folder(assay_harness INCLUDED_AS harness EXCEPT start_kokkos.cpp
  BUILDS_ON assay_testing assay_report_core
  USES benchmark::benchmark CLI11::CLI11 fmt::fmt Threads::Threads ${CMAKE_DL_LIBS})
set(public_headers "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_include_directories(assay_harness PUBLIC "${public_headers}")

# A program that has its own main, or starts no Kokkos, must be able to leave these out.
set_property(SOURCE main.cpp run.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

# These run once, and optimising CLI11 and <regex> takes most of their build time.
set_property(SOURCE options.cpp selection.cpp PROPERTY COMPILE_OPTIONS -O0)

# What a family, ours or a user's, sees of the harness.
add_library(assay_bench INTERFACE)
add_library(Assay::bench ALIAS assay_bench)
set_target_properties(assay_bench PROPERTIES EXPORT_NAME bench)
target_include_directories(assay_bench INTERFACE "${public_headers}")
target_link_libraries(assay_bench INTERFACE $<LINK_ONLY:assay_harness> assay_testing Assay::assay)
assay_source_in_kokkos_language("${CMAKE_CURRENT_SOURCE_DIR}/start_kokkos.cpp" start_kokkos)
target_sources(assay_bench INTERFACE "$<BUILD_INTERFACE:${start_kokkos}>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_DATADIR}/assay/start_kokkos.cpp>")
