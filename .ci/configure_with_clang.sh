# Configures the second build, which differs from the first in all that Debian's packages allow:
# clang++, Debug with bounds checks, ASan and UBSan, the newest Google Benchmark, and every
# dependency provisioned. For the sake of time it has only one area of the tests of Kokkos; the
# test stage has them all.
benchmark=$PWD/build/ci/benchmark
[[ -d $benchmark ]] || cmake "-Dinto=$benchmark" -P .ci/UnpackNewestBenchmark.cmake

cmake --preset sanitize -DCMAKE_CXX_COMPILER=clang++-19 -DASSAY_WERROR=ON \
  "-DASSAY_TEST_AREAS=instance" \
  "-Dbenchmark_ROOT=$benchmark/usr" "-DCMAKE_IGNORE_PREFIX_PATH=/usr;/"
grep "^benchmark_DIR:PATH=$benchmark/" build/sanitize/CMakeCache.txt
