assay_add_tests(assay_harness_tests WITHOUT_KOKKOS SEES assay_harness
  FILES atomic_audit_test.cpp family_test.cpp run_rows_test.cpp sizes_test.cpp)
assay_add_tests(assay_family_tests SEES assay_family_headers assay_harness
  FILES atomic_rows_test.cpp references_test.cpp stream_stores_test.cpp validators_test.cpp)
