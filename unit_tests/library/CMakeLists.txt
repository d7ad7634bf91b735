assay_add_tests(assay_library_tests)
set_property(SOURCE fused_test.cpp PROPERTY COMPILE_OPTIONS -O3 -ffp-contract=fast)
