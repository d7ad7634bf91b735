# The part of the install stage that runs without the checkout and the build tree.
cd "$1" || exit
export OMP_PROC_BIND=spread OMP_PLACES=threads

for program in assay_unit_tests assay_perf_tests assay_report; do
  "prefix/bin/$program" --version
  "prefix/bin/$program" --help >/dev/null
done
prefix/bin/assay_unit_tests --gtest_brief=1 --gtest_filter='KokkosAtomics/*:*DeathTest*'
prefix/bin/assay_perf_tests --assay_quick --benchmark_filter=stream/triad --assay_out_dir=results
prefix/bin/assay_report show results/*.json

build_and_run_consumer() {
  local directory=$1
  shift
  cmake -S repository/cmake/tests/consumer -B "$directory" --no-warn-unused-cli \
    -DCMAKE_DISABLE_FIND_PACKAGE_{GTest,benchmark,CLI11,fmt}=ON "$@"
  cmake --build "$directory"
  "$directory/consumer"
}

build_and_run_own_row() {
  local directory=$1
  shift
  cmake -S repository/examples/own_row -B "$directory" --no-warn-unused-cli "$@"
  cmake --build "$directory" --parallel "$(nproc)"
  "$directory/own_row" --assay_size=1e5 "--benchmark_out=$directory.json"
  ./assay_report show "$directory.json" | tee "$directory.txt"
  grep -q ocean/slope "$directory.txt"
}

ln -s prefix/bin/assay_report .
build_and_run_consumer installed "-DCMAKE_PREFIX_PATH=$PWD/prefix"
build_and_run_own_row installed_row "-DCMAKE_PREFIX_PATH=$PWD/prefix"

# The installed examples and programs, in an application's own ctest.
cp results/*.json baseline.json
cmake -S prefix/share/assay/examples/in_ctest -B in_ctest "-DCMAKE_PREFIX_PATH=$PWD/prefix" \
  "-DBASELINE=$PWD/baseline.json"
ctest --test-dir in_ctest -L assay --no-tests=error --output-junit "$PWD/junit.xml"
grep -q 'name="assay/KokkosScan' junit.xml
ctest --test-dir in_ctest --show-only -L perf | grep assay/speed

mv prefix elsewhere
ln -sf elsewhere/bin/assay_report .
build_and_run_consumer fetched "-DASSAY_URL=file://$PWD/repository" -DASSAY_PROVISION=ON
build_and_run_own_row fetched_row "-DASSAY_URL=file://$PWD/repository" -DASSAY_PROVISION=ON
