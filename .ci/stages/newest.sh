# Builds and tests with conda-forge's newest g++, CMake and dependencies, from the environment file
# that users get. For the sake of time it doesn't optimise, and has one area of the tests of Kokkos.
if ! command -v micromamba >/dev/null; then
  echo "This stage needs micromamba on the PATH." >&2
  exit 1
fi
prefix=$PWD/build/ci/newest
[[ -d $prefix ]] || micromamba create --yes --quiet --prefix "$prefix" --file environment.yml gxx
micromamba list --prefix "$prefix" | grep -E '^ *(gxx|cmake|fmt|gtest|benchmark|cli11|rapidjson) '

in_environment() { micromamba run --prefix "$prefix" "$@"; }
in_environment cmake --preset default -B build/newest -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG= \
  -DASSAY_WERROR=ON -DASSAY_TEST_AREAS=scan
for package in GTest benchmark CLI11 fmt; do
  grep "^${package}_DIR:PATH=$prefix/" build/newest/CMakeCache.txt
done
in_environment cmake --build build/newest --parallel "$(nproc)"

# The programs themselves, and then all other tests in one process.
export OMP_PROC_BIND=false OMP_WAIT_POLICY=passive
in_environment ctest --test-dir build/newest --output-on-failure --parallel 2 --no-tests=error \
  --tests-regex '^(unit_tests|benchmarks|report)\.' \
  --exclude-regex 'with_[0-9]+_threads|every_row_validates|small_sizes|bench_and_baseline'
build/newest/bin/assay_unit_tests --gtest_brief=1
