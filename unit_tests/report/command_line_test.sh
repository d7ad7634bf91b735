#!/usr/bin/env bash
# Runs assay_report as a user does. Usage: command_line_test.sh ASSAY_REPORT FIXTURES
program=$1
fixtures=$2
# shellcheck source=unit_tests/support/expect.sh
source "$(dirname "$0")/../support/expect.sh"

# result HOST RATE [DAY]
result() {
  printf '{"context": {"host_name": "%s", "date": "2026-01-%sT02:00:00+00:00"},' "$1" "${3:-01}"
  local entry="{\"name\": \"a\", \"items_per_second\": $2}"
  printf '"benchmarks": [%s, %s, %s, %s, %s]}' "$entry" "$entry" "$entry" "$entry" "$entry"
}

# tests HOST STATUS
tests() {
  printf '{"context": {"host_name": "%s", "date": "2026-01-01T02:00:00Z"},' "$1"
  printf '"tests": [{"name": "T.t", "status": "%s"}]}' "$2"
}

has() { grep -q -- "$1" "$2" || fail "$2 lacks $1:" "$(head -n 40 "$2")"; }

expect 0 'Examples:' --help
expect 0 'assay_report ' --version
expect 2 $'\n  assay_report history nightly/' # with no arguments
expect 2 'frobnicate' frobnicate
expect 2 'RESULT is required' compare only-one.json

result n1 100 >base.json
result n1 94 >slow.json
result n1 NaN >nan.json
expect 2 '--colour' show base.json --colour
expect 4 'UNSURE: a run held against itself' compare base.json base.json
expect 3 'FAIL' compare base.json base.json --strict
expect 3 '-6.0%' compare base.json slow.json
expect 0 'faster' compare slow.json base.json
expect 0 'PASS' compare --tolerance 1 --tolerance 'a*=7' base.json slow.json
expect 1 'NaN' compare base.json nan.json
expect 0 '100 /s' show <(cat base.json)

expect 2 'absent.json: No such file' show absent.json
expect 2 'use fleet or history' compare . .
truncate --size 257M huge.json
expect 2 'huge.json: larger than the limit of 256 MiB' show huge.json

expect 3 'FAIL' compare base.json slow.json --html r.html --markdown r.md --junit r.xml
grep -q '<h1>FAIL: 1 row slower.*</h1>' r.html
grep -q 'Change against the baseline' r.html
grep -q '^## FAIL' r.md
grep -q 'failures="1"' r.xml

cp base.json input
ln input linked
expect 2 'it is an input' show input --html linked
expect 2 'it is an input' compare base.json input --markdown input
expect 2 'it is an input' compare input base.json --junit input
expect 2 'it is an input' fleet base.json input --html input
expect 2 'another report' show input --html out --junit ./out
expect 2 'is a result' fleet --html base.json slow.json
expect 2 'folder does not exist' show input --markdown absent/r.md
expect 2 'No space left' show input --junit /dev/full
expect 2 'holds JSON' show base.json --junit input
expect 2 'required' show --junit input
cmp base.json input

# An error leaves no earlier pass standing, and no list that says that no host failed.
reports=(--junit r.xml --html r.html --prometheus r.prom --csv r.csv --failed-hosts r.txt --rerun-hosts again.txt)
for mistake in absent.json 'base.json --colour' 'base.json --require' 'base.json --markdown /dev/full'; do
  expect 0 'PASS' show "${reports[@]}" base.json
  [[ -f r.txt && ! -s r.txt ]] || fail "r.txt should be empty."
  read -ra words <<<"$mistake"
  expect 2 '' show "${reports[@]}" "${words[@]}"
  has 'errors="1"' r.xml
  has '<h1>FAIL' r.html
  has '^assay_exit_status 2' r.prom
  [[ ! -e r.txt && ! -e again.txt && $(wc -l <r.csv) == 1 ]] || fail "After $mistake, there are stale reports."
done
for option in --html --csv --prometheus --failed-hosts; do
  expect 2 'No space left' compare base.json nan.json "$option" /dev/full
done
"$program" show base.json >/dev/full 2>error.txt && fail "A verdict that was lost should fail."
has 'No space left' error.txt

echo 'Built in 3 minutes.' >summary.md
GITHUB_STEP_SUMMARY=$PWD/summary.md expect 0 'PASS' show base.json --markdown summary.md
has 'Built in 3 minutes' summary.md
has '^## PASS' summary.md

printf '\xef\xbb\xbf# The contract\r\n--require "a=90/s" \r\n\r\n--tolerance=7 # Lax\r\n' >site.txt
expect 0 'PASS' compare base.json slow.json --settings site.txt
expect 3 '1 row slower' compare base.json slow.json --settings site.txt --tolerance 5
result n1 89 >low.json
expect 3 'misses the required 90/s' show low.json --settings site.txt
echo '--tolerance 1' >tight.txt
expect 3 'misses the required 90/s' show low.json --settings site.txt --settings tight.txt
expect 3 '1 row slower' compare base.json slow.json --settings site.txt --settings tight.txt
expect 2 'absent.txt' show base.json --settings absent.txt --settings site.txt
expect 2 'it is an input' show base.json --settings site.txt --settings tight.txt --csv site.txt
echo '--require a=90' >>site.txt
expect 2 'site.txt, line 5: --require' show low.json --settings site.txt
echo '--html x' >site.txt
expect 2 'site.txt, line 1: expected' show low.json --settings site.txt
expect 0 'name="a (items/s)">100</CTestMeasurement>' show base.json --ctest-measurements

mkdir -p nights/{first,second}
result n1 90 02 >nights/first/n1-0.json
result n1 100 01 >nights/second/n1-0.json
tests n1 passed >nights/second/n1-0.tests.json
expect 3 '(nights/first/n1-0.json)  a             -10.0%' history nights --html r.html
has 'Rows over time' r.html
expect 0 'PASS: 1 test passed; 1 row ran' show nights/second
expect 2 'use fleet' show base.json slow.json
expect 2 'holds only tests' compare base.json nights/second/n1-0.tests.json
cp -r nights/second upgraded
tests n1 failed >nights/second/n1-0.tests.json
result n1 100 03 >upgraded/n1-0.json
expect 0 'PASS: 1 test passed; 1 row unchanged; 1 test fixed' compare nights/second upgraded

mkdir -p nightly/{logs,2026-01-0{1..9}}
touch nightly/logs/cron.txt nightly/2026-01-09/slurm.out
for day in 2 3; do result n1 100 "0$day" >"nightly/2026-01-0$day/n1-0.json"; done
touch -d 2026-01-01 nightly/2026-01-01
expect 3 'FAIL: nights without a result' history nightly --csv r.csv
[[ $(grep -c absent_night r.csv) == 6 ]] || fail "The last six nights should be missed:" "$(cat r.csv)"
expect 3 'FAIL: nights without a result' history nightly/2026-*
expect 0 'PASS' history nightly/2026-01-0[1-3]
result n1 100 first >undated.json
expect 2 'history needs a date' history undated.json

mkdir nodes
expect 2 'nodes: holds no .json files' fleet nodes
for node in {1..20}; do result "n$node" 100 >"nodes/n$node-0.json"; done
touch nodes/.n21-0.json nodes/slurm.out
expect 0 'PASS: 20 nodes ok' fleet nodes nodes/n1-0.json
printf '\xef\xbb\xbfn1\r\n\r\nn21 \r\n' >hosts.txt
expect 3 'FAIL: no result on n21' fleet nodes --expect hosts.txt --failed-hosts drain.txt --rerun-hosts again.txt
[[ ! -s drain.txt && $(cat again.txt) == n21 ]] || fail "n21 should be run again, and not drained."
expect 2 'it is an input' fleet nodes --expect hosts.txt --failed-hosts hosts.txt
printf 'n[1-9,11-17],n10\nn18 slots=4 max_slots=8\nn19:4\nn20/0*4\n' >hosts.txt
expect 0 'PASS: 20 nodes ok' fleet nodes --expect hosts.txt
expect 3 'no result on n21, n22' fleet nodes --expect 'n[1-22]'
echo 'n[20-1]' >hosts.txt
expect 2 "hosts.txt, line 1: '20-1' is no rising range" fleet nodes --expect hosts.txt
expect 3 'left 20 of 21 results' fleet nodes --expect 21
expect 2 'number of ranks' fleet nodes --expect 0
result n0 120 >fast.json
expect 3 'slower on n1, n10, n11 and 17 more' fleet nodes --baseline fast.json
expect 2 'only one' fleet nodes --baseline fast.json --baseline base.json
expect 2 'only one' fleet nodes --expect 21 --expect 20
for option in --baseline --settings --expect --require; do expect 2 "$option" fleet nodes "$option" ''; done
cp nodes/n1-0.json copy.json
expect 3 'the same result as copy.json' fleet nodes copy.json
tests n2 crashed >tests.json
expect 1 '1 test WRONG on n2' fleet nodes tests.json
result n9 80 >nodes/n9-0.json
expect 3 'nodes/n9-0.json' fleet nodes
head -c 50 base.json >nodes/cut.json
expect 2 'nodes/cut.json  truncated' fleet nodes
expect 2 '1 file unreadable; 1 row slower on n9 (cause: machine); 19 nodes ok' fleet nodes

# A report that can't be written whole is an error, and a compressed result is no place for one.
gzip <base.json >base.gz
expect 2 'is compressed' show base.json --html base.gz
gzip -dc base.gz | cmp - base.json
(
  ulimit -f 4
  expect 2 'cut.html: File too large' show base.json --html cut.html
)
! grep -q PASS cut.html || fail "Half a page says PASS."

# One small program's output, as two releases of Google Benchmark write it.
expect 1 '; 5 rows ran without an error' show "$fixtures/benchmark-1.7.json"
expect 1 '; 5 rows ran without an error; 1 skipped' \
  show "$fixtures/benchmark-1.9-aggregates.json"
expect 1 '5 rows unchanged' compare \
  "$fixtures/benchmark-1.7.json" "$fixtures/benchmark-1.9-aggregates.json"

# Some rows of a default run on an H100, as release 0.1 wrote them in result format 1.
expect 0 'PASS: 7 rows validated' show "$fixtures/format-1.json" --html format-1.html
expect 0 'NVIDIA H100 80GB HBM3, Cuda, Kokkos 4.7.1' show "$fixtures/format-1.json"
expect 0 'PASS: 3 rows unchanged' compare "$fixtures/format-1.json" "$fixtures/h100-a-kokkos-4.7.json" --only 'stream/triad/*'

# The same of the benchmarks and the tests on two cores of a host, in result format 2.
expect 0 'PASS: 18 tests passed; 3 skipped; 7 known defects; 8 rows validated' show \
  "$fixtures/format-2.json" "$fixtures/format-2.tests.json" --html format-2.html
has 'fill-loses-negative-zero' format-2.html
expect 0 'STREAM triad, 40.3 GB/s' show "$fixtures/format-2.json" --only 'scan/*'
expect 0 'bins in team scratch' show "$fixtures/format-2.json"
expect 4 'a baseline of other hardware' compare "$fixtures/format-1.json" "$fixtures/format-2.json"

# The same on an H200, in result format 3.
expect 0 "PASS: 4 tests passed; only 8 of the program's 710 tests; 3 known defects; 6 rows validated" show \
  "$fixtures/format-3.json" "$fixtures/format-3.tests.json" --html format-3.html
has 'scan-ignores-launch-bounds' format-3.html
expect 0 'vector lanes for each row' show "$fixtures/format-3.json"
expect 4 'a baseline of other hardware' compare "$fixtures/format-1.json" "$fixtures/format-3.json"

# A run that was filtered down to one row.
printf '{"context": {"device": "NVIDIA H100 80GB HBM3", "device_id": "0"}, "benchmarks": [{"name": "%s", "bytes_per_second": 3e12}]}' \
  stream/triad/tuned/double/100000000 >filtered.json
expect 3 '6 rows missing' compare "$fixtures/format-1.json" filtered.json
expect 0 'PASS: 1 row unchanged' compare "$fixtures/format-1.json" filtered.json \
  --only 'stream/triad/tuned/double/*'
expect 2 'matches no row' show filtered.json --only triad
