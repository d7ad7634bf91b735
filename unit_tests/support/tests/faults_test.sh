#!/usr/bin/env bash
# What the test program does when tests fail, crash or hang.
# Usage: faults_test.sh ASSAY_FAULTY_TESTS ASSAY_REPORT KNOWN_DEFECTS.md
program=$1
report=$2
page=$3
# shellcheck source=unit_tests/support/expect.sh
source "$(dirname "$0")/../expect.sh"
ulimit -c hard

only() { echo "--gtest_filter=*.PassesFirst:${1:-}:*.PassesLast"; }
said() { [[ $output == *"$1"* ]] || fail "It should have said \"$1\":" "$output"; }
holds() { grep -qF -- "$2" "$1" || fail "$1 should hold \"$2\":" "$(cat "$1")"; }

expect 0 'PASS: Kokkos 4.3.1: 2 right' "$(only)" --assay_out_dir=well
expect 2 'exists already' "$(only)" --assay_out_dir=well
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
# Of these six, the second shard has the crash and two later tests, which each run once.
GTEST_TOTAL_SHARDS=2 GTEST_SHARD_INDEX=1 expect 1 '2 WRONG, 1 right' \
  "$(only '*.Crashes:*.FailsIfA*:*.ExitsWithZero:*.Hangs')"
GTEST_TOTAL_SHARDS=9 GTEST_SHARD_INDEX=8 expect 0 'no test ran' "$(only)"
for flag in --gtest_break_on_failure --gtest_throw_on_failure --gtest_fail_fast; do
  expect 1 'failed   KokkosRangeFault.Fails' "$(only '*.Fails')" --gtest_repeat=-1 "$flag"
  said ': 1 WRONG, 1 right'
done
expect 1 'crashed  KokkosTeamFault.Crashes' "$(only '*.Crashes')" --gtest_repeat=-1 --gtest_break_on_failure
CRASH_AT_START=1 expect 1 'crashed  Run.StartsKokkos' "$(only)"
expect 0 '3 right' "$(only '*.FailsIfACrashWouldLeaveACore')"

# A run that is stopped keeps what it has, and is no pass.
expect 3 'FAIL: Kokkos 4.3.1: 1 right' "$(only '*.StopsTheRun')" --assay_out_dir=stopped \
  --gtest_output=xml:stopped.xml
holds stopped.xml 'failures="1"'
program=$report expect 3 'stopped by a signal' show stopped/*.tests.json

for signal in USR1 KILL; do
  "$program" "$(only '*.Hangs')" "--assay_out_dir=$signal" >/dev/null &
  until grep -qs 'Hangs was running' "$signal"/*.json; do kill -0 $!; sleep 0.05; done
  kill "-$signal" $!
  wait $! || true
  program=$report expect 3 KokkosTeamFault.Hangs show "$signal"
  said '1 test passed'
done
# shellcheck disable=SC2016 # The inner shell expands it.
to_full_disk=(-c '"$@" >/dev/full' - "$program" "$(only)")
program=bash expect 2 'cannot write the standard output: No space left' "${to_full_disk[@]}"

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
LAST_WORDS='error( cudaErrorECCUncorrectable)' expect 1 'crashed  KokkosViewFault.IsRefused' \
  "$(only '*.IsRefusedAndFailsElsewhere')" --assay_draws=0

# A defect's own program decides, even if it crashes, and the run says where the table was wrong.
both=$(only '*.MeetsAKnownDefect:*.RunsAProgram')
expect 0 '2 right, 2 known; known defects: 1' "$both"
said 'Its program: It says what it found.'
PROGRAM=crashes expect 0 '2 right, 2 known' "$both"
PROGRAM=crashes expect 0 '2 right, 1 known' "$(only '*.CrashesInADefectThatOnlyGivesWrongResults')"
PROGRAM=sick expect 1 '2 WRONG, 2 right' "$both"
said 'for an input outside that defect'
for behaviour in right refuses; do
  PROGRAM=$behaviour expect 1 '1 WRONG, 3 right' "$both" "--assay_out_dir=$behaviour"
  said $'other hardware or threads:\n  min-max-of-infinities on Threads'
  [[ $(tr -d ' \n' <"$(echo "$behaviour"/*.json)") == *'"defects_not_shown":[{"id":"min-max-of'* ]] ||
    fail "The result file should name the defect that did not show."
done
VERSION=50100 expect 0 'known defects: 1; not expected here: 1' "$both" --assay_out_dir=surprise
program=$report expect 0 '1 of them not expected' show surprise/*.tests.json
VERSION=50300 expect 1 'a regression: min-max-of-infinities shows on Threads' "$both"
said '2 WRONG, 2 right'

expect 2 "'Kokos*' matches no test" '--gtest_filter=KokkosRange*:Kokos*'
expect 2 "'Kokos*' matches no test" '--gtest_filter=KokkosRange*:Kokos*' --gtest_list_tests
expect 2 'matches no test' '--gtest_filter=KokkosRange*-Kokkos*'
expect 2 'cannot write /dev/null/x.xml' "$(only)" --gtest_output=xml:/dev/null/x.xml
expect 2 'No space left' "$(only)" --gtest_output=xml:/dev/full
expect 2 'neither xml nor json' "$(only)" --gtest_output=yaml
expect 2 --assay_draws --assay_draws=-1
expect 2 --assay_seed --assay_seed=x

expect 0 '## ' --assay_list_defects
[[ $(cat "$page") == *"$output" ]] ||
  fail "The end of $page is not what assay_unit_tests --assay_list_defects prints."
