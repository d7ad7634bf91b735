#!/usr/bin/env bash
# What the test program does when tests fail, crash or hang.
# Usage: faults_test.sh ASSAY_FAULTY_TESTS ASSAY_REPORT KNOWN_DEFECTS.md
program=$1
report=$2
page=$3
# shellcheck source=unit_tests/support/expect.sh
source "$(dirname "$0")/../expect.sh"
ulimit -c hard

only() { echo "--gtest_filter=*.PassesFirst:$1:*.PassesLast"; }
said() { [[ $output == *"$1"* ]] || fail "It should have said \"$1\":" "$output"; }
holds() { grep -qF -- "$2" "$1" || fail "$1 should hold \"$2\":" "$(cat "$1")"; }

expect 0 'PASS: Kokkos 4.3.1: 2 right' "$(only none)" --assay_out_dir=well
expect 2 'exists already' "$(only none)" --assay_out_dir=well
program=$report expect 0 PASS show well/*.tests.json

# A failure comes with its smallest case, and the printed command runs just that.
expect 1 'Case:   size=42' "$(only '*.Fails')"
replay=$(sed -n 's/^ *Replay: //p' <<<"$output")
program=bash expect 1 'Case:   size=42' -c "$replay"
expect 0 PASS --gtest_filter='*.Fails' --assay_case=size=41
expect 2 'has no case with size=101' --gtest_filter='*.Fails' --assay_case=size=101

# Every other result outlives a crash, an exit and a hang, in every output.
accidents=$(only '*.Fails:*.Crashes:*.ExitsWithZero:*.Hangs')
expect 1 'FAIL: Kokkos 4.3.1: 4 WRONG, 2 right' "$accidents" --assay_timeout=2 --assay_out_dir=sick \
  --gtest_output=xml:sick.xml
said 'crashed  KokkosTeamFault.Crashes'
said '--assay_case=size=50'
said 'crashed  KokkosTeamFault.ExitsWithZero'
said 'hung     KokkosTeamFault.Hangs'
holds sick.xml 'tests="6" failures="4"'
holds sick.xml 'a &#60;wrong&#62; result'
program=$report expect 1 KokkosTeamFault.Hangs show sick/*.tests.json
expect 1 '2 WRONG, 4 right' "$(only '*.Crashes')" --gtest_repeat=2 --gtest_shuffle --gtest_output=json:out/
holds out/assay_faulty_tests.json '"failures": 2'
GTEST_TOTAL_SHARDS=2 GTEST_SHARD_INDEX=0 expect 1 '1 WRONG, 1 right' --gtest_filter='*.Crashes:*.Hangs:*.PassesLast'
CRASH_AT_START=1 expect 1 'crashed  Run.StartsKokkos' "$(only none)"
expect 0 '3 right' "$(only '*.FailsIfACrashWouldLeaveACore')"

# A run that is stopped keeps what it has, and is no pass.
expect 3 'INCOMPLETE: Kokkos 4.3.1: 1 right' "$(only '*.StopsTheRun')" --assay_out_dir=stopped \
  --gtest_output=xml:stopped.xml
holds stopped.xml 'failures="1"'
program=$report expect 3 'stopped by a signal' show stopped/*.tests.json

# A known defect is named, and fails only on request. It excuses nothing else.
for test in MeetsAKnownDefect CrashesInAKnownDefect; do
  expect 0 'PASS: Kokkos 4.3.1: 2 right, 1 known; known defects: 1' "$(only "*.$test")" "--assay_out_dir=$test"
  said 'What to do:'
  expect 1 '1 WRONG, 2 right' "$(only "*.$test")" --assay_strict
done
program=$report expect 0 min-max-of-infinities show MeetsAKnownDefect/*.tests.json
expect 1 'crashed  KokkosViewFault.CrashesInADefect' "$(only '*.CrashesInADefectThatOnlyGivesWrongResults')"
expect 1 'Case:   size=60' "$(only '*.IsRefusedAndFailsElsewhere')"
expect 0 '3 right' "$(only '*.IsRefusedAndFailsElsewhere')" --assay_draws=0

expect 2 'cannot write /dev/null/x.xml' "$(only none)" --gtest_output=xml:/dev/null/x.xml
expect 2 'No space left' "$(only none)" --gtest_output=xml:/dev/full
expect 2 'neither xml nor json' "$(only none)" --gtest_output=yaml
expect 2 --assay_draws --assay_draws=-1
expect 2 --assay_seed --assay_seed=x

expect 0 '## ' --assay_list_defects
[[ $(cat "$page") == *"$output" ]] ||
  fail "The end of $page is not what assay_unit_tests --assay_list_defects prints."
