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
