#!/usr/bin/env bash
# Runs assay_unit_tests as a user does. Usage: command_line_test.sh ASSAY_UNIT_TESTS
program=$1
# shellcheck source=unit_tests/support/expect.sh
source "$(dirname "$0")/support/expect.sh"

expect 0 'Examples:' --help
expect 0 'assay_unit_tests ' --version
expect 0 'ComposesFourMapsInOrder' '--gtest_filter=*Scan*.ComposesFour*' --kokkos-num-threads=1
expect 2 "unknown flag '--frobnicate'" --frobnicate
expect 2 'matches no test' --gtest_filter=NoSuchTest
expect 2 'would run no test' --gtest_repeat=0

# How a site starts the tests makes none of them fail.
stopping=Signals/StopDeathTest.LeavesTheFinishedRowsMarkedIncomplete/0
# passes_under ENV_ARGUMENTS...: they end in the program.
passes_under() {
  program='env' expect 0 ': 2 right' "$@" --assay_timeout=30 \
    "--gtest_filter=$stopping:Selection.LeavesRareRowsToAFilterOrAFlag"
}
passes_under "PATH=$(dirname "$program")" "$(basename "$program")"
passes_under --ignore-signal=TERM "$program"
passes_under --block-signal=TERM "$program"
passes_under BENCHMARK_FILTER=stream BENCHMARK_REPETITIONS=20 "$program"
TEST_TMPDIR=$PWD/absent expect 4 "it needs a folder in $PWD/absent/: No such file" \
  "--gtest_filter=$stopping:ResultFile.NeedsNoHardLinks"
[[ $output == *'2 skipped'* ]] || fail "Both tests should be skipped:" "$output"
