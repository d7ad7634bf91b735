# The .cpp files need no Kokkos. A header that does is for targets that link the library as well.
assay_add_folder(assay_testing INCLUDED_AS assay/testing
  BUILDS_ON assay_format USES benchmark::benchmark fmt::fmt)

if(ASSAY_BUILD_SUITE)
  assay_record_build_facts(assay_testing ${PROJECT_VERSION} assay_perf_tests COMPILE_OPTIONS)
else()
  assay_record_build_facts(assay_testing ${PROJECT_VERSION} Kokkos::kokkos INTERFACE_COMPILE_OPTIONS)
endif()
