# Runs the library's host synchronisation under ThreadSanitizer. LLVM's OpenMP runtime tells it of
# its own barriers through Archer, which GCC's cannot, so this uses the sanitize preset's clang++.
bash -euo pipefail .ci/configure_with_clang.sh
cmake --build build/sanitize --target assay_race_tests

export OMP_NUM_THREADS=4 OMP_PROC_BIND=false OMP_WAIT_POLICY=passive
export OMP_TOOL_LIBRARIES=/usr/lib/llvm-19/lib/libarcher.so
export TSAN_OPTIONS=ignore_noninstrumented_modules=1:halt_on_error=1
program=build/sanitize/unit_tests/races/assay_race_tests
timeout 300 "$program"

if report=$(timeout 300 "$program" --gtest_also_run_disabled_tests --gtest_filter='*Planted*' 2>&1) ||
  [[ $report != *"ThreadSanitizer: data race"* ]]; then
  echo "ThreadSanitizer missed the planted race, so its silence above means nothing." >&2
  exit 1
fi
