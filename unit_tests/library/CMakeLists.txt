assay_add_tests(assay_library_tests)

# Only the tests of bits that an optimiser could change get all of it, which doubles their build time.
target_compile_options(assay_library_tests PRIVATE $<$<CONFIG:Release>:-O1>)
set_property(SOURCE exact_test.cpp order_test.cpp PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
set_property(SOURCE fused_test.cpp PROPERTY COMPILE_OPTIONS -O3 -ffp-contract=fast)
