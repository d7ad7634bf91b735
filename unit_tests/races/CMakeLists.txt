# A program of its own, because ThreadSanitizer can't be combined with the other sanitizers.
add_executable(assay_race_tests EXCLUDE_FROM_ALL races_test.cpp)
target_link_libraries(assay_race_tests PRIVATE Assay::assay GTest::gtest)
target_compile_options(assay_race_tests PRIVATE -fsanitize=thread -O1 -Wall -Wextra
                       $<$<BOOL:${ASSAY_WERROR}>:-Werror>)
target_link_options(assay_race_tests PRIVATE -fsanitize=thread)
set_target_properties(assay_race_tests PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
