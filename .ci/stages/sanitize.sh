# The tests under ASan and UBSan, with bounds checks.
bash -euo pipefail .ci/configure_with_clang.sh
cmake --build --preset sanitize
# The test stage has run the tests of the build, and the library's with other numbers of threads.
# Other tests here run every row too, on arrays that are small enough for this build, and shorter
# simulations run the judge.
ctest --preset sanitize-two-at-once --label-exclude '^build$' \
  --exclude-regex 'with_[0-9]+_threads|every_row_validates|small_sizes|bench_and_baseline|ReportSimulation.Healthy'
