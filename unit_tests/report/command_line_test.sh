#!/usr/bin/env bash
# Runs assay_report as a user does. Usage: command_line_test.sh ASSAY_REPORT FIXTURES
program=$1
fixtures=$2
# shellcheck source=unit_tests/support/expect.sh
source "$(dirname "$0")/../support/expect.sh"

# result HOST RATE [DAY]
result() {
  printf '{"context": {"host_name": "%s", "date": "2026-01-%sT02:00:00+00:00"},' "$1" "${3:-01}"
  printf '"benchmarks": [{"name": "a", "items_per_second": %s}]}' "$2"
}

# tests HOST STATUS
tests() {
  printf '{"context": {"host_name": "%s"}, "tests": [{"name": "T.t", "status": "%s"}]}' "$@"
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
expect 0 'PASS' compare base.json base.json
expect 3 '-6.0%' compare base.json slow.json
expect 0 'faster' compare slow.json base.json
expect 0 'PASS' compare --tolerance 1 --tolerance 'a*=7' base.json slow.json
expect 1 'NaN' compare base.json nan.json
expect 0 '100 /s' show <(cat base.json)

expect 2 'absent.json: No such file' show absent.json
expect 2 'Is a directory' compare . .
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
reports=(--junit r.xml --html r.html --prometheus r.prom --csv r.csv --failed-hosts r.txt)
for mistake in absent.json 'base.json --colour' 'base.json --require' 'base.json --markdown /dev/full'; do
  expect 0 'PASS' show "${reports[@]}" base.json
  [[ -f r.txt && ! -s r.txt ]] || fail "r.txt should be empty."
  read -ra words <<<"$mistake"
  expect 2 '' show "${reports[@]}" "${words[@]}"
  has 'errors="1"' r.xml
  has '<h1>FAIL' r.html
  has '^assay_exit_status 2' r.prom
  [[ ! -e r.txt && $(wc -l <r.csv) == 1 ]] || fail "After $mistake, there are stale reports."
done
for option in --html --csv --prometheus --failed-hosts; do
  expect 2 'No space left' compare base.json slow.json "$option" /dev/full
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
expect 3 'below the required 90/s' show low.json --settings site.txt
echo '--tolerance 1' >tight.txt
expect 3 'below the required 90/s' show low.json --settings site.txt --settings tight.txt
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
expect 2 'holds tests' compare base.json nights/second/n1-0.tests.json

mkdir nodes
expect 2 'nodes: holds no .json files' fleet nodes
for node in {1..20}; do result "n$node" 100 >"nodes/n$node-0.json"; done
touch nodes/.n21-0.json nodes/slurm.out
expect 0 'PASS: 20 nodes ok' fleet nodes nodes/n1-0.json
printf '\xef\xbb\xbfn1\r\n\r\nn21 \r\n' >hosts.txt
expect 3 'n21 left no result' fleet nodes --expect hosts.txt --failed-hosts drain.txt
[[ $(cat drain.txt) == n21 ]] || fail "drain.txt should name n21."
expect 2 'it is an input' fleet nodes --expect hosts.txt --failed-hosts hosts.txt
echo 'n[1-20]' >hosts.txt
expect 2 'hosts.txt, line 1' fleet nodes --expect hosts.txt
expect 3 'only 20 of 21 ranks' fleet nodes --expect 21
expect 2 'number of ranks' fleet nodes --expect 0
result n0 120 >fast.json
expect 3 '20 nodes slow' fleet nodes --baseline fast.json
expect 2 'only one' fleet nodes --baseline fast.json --baseline base.json
expect 2 'only one' fleet nodes --expect 21 --expect 20
for option in --baseline --settings --expect --require; do expect 2 "$option" fleet nodes "$option" ''; done
cp nodes/n1-0.json copy.json
expect 3 'the same result as copy.json' fleet nodes copy.json
tests n2 crashed >tests.json
expect 1 '1 node WRONG' fleet nodes tests.json
result n9 80 >nodes/n9-0.json
expect 3 'nodes/n9-0.json' fleet nodes
head -c 50 base.json >nodes/cut.json
expect 2 'nodes/cut.json: truncated' fleet nodes
expect 2 '1 node slow or lacking rows; 1 file unreadable; 19 nodes ok' fleet nodes

# One small program's output, as two releases of Google Benchmark write it.
expect 1 '1 of 6 rows WRONG; 5 rows ran without an error' show "$fixtures/benchmark-1.7.json"
expect 1 '1 of 7 rows WRONG; 5 rows ran without an error; 1 skipped' \
  show "$fixtures/benchmark-1.9-aggregates.json"
expect 1 '1 row WRONG; 5 rows unchanged; 1 row skipped' compare --tolerance 0.001 \
  "$fixtures/benchmark-1.7.json" "$fixtures/benchmark-1.9-aggregates.json"

# A default run on an H100, in result format 1.
expect 0 'PASS: 274 rows validated' show "$fixtures/format-1.json" --html format-1.html
expect 0 'NVIDIA H100 80GB HBM3, Cuda, Kokkos 4.7.1' show "$fixtures/format-1.json"
expect 0 '2.76 TB/s   82%          0.99x         1.10x         1.09x' show "$fixtures/format-1.json"
expect 0 'PASS: 268 rows unchanged; 6 rows shown only' compare --strict "$fixtures/format-1.json" \
  "$fixtures/format-1.json"

# The benchmarks and the tests on two cores of a host, in result format 2.
expect 0 'PASS: 449 tests passed; 7 known defects; 426 rows validated' show \
  "$fixtures/format-2.json" "$fixtures/format-2.tests.json" --html format-2.html
has 'fill-loses-negative-zero' format-2.html
expect 0 '46.5 GB/s   115%          0.95x         1.70x         1.61x' show "$fixtures/format-2.json"
expect 0 'STREAM triad, 40.3 GB/s' show "$fixtures/format-2.json" --only 'scan/*'
expect 0 'bins in team scratch' show "$fixtures/format-2.json"
expect 0 'PASS: 336 rows unchanged; 90 rows shown only' compare --strict "$fixtures/format-2.json" \
  "$fixtures/format-2.json"
expect 3 '6 rows missing' compare "$fixtures/format-1.json" "$fixtures/format-2.json"

# A healthy card in another server, which differs in what it shares with its neighbours.
awk '/"run_name"/ { share = /resident_host/ ? 0.4 : /to_device.local/ ? 0.69 : /_32\// ? 0.92 : 1 }
     /"(bytes|items)_per_second"/ { $2 = sprintf("%.6e%s", $2 * share, /,$/ ? "," : "") }
     { print }' "$fixtures/format-1.json" >other-card.json
expect 0 '-60.0%' compare --strict "$fixtures/format-1.json" other-card.json
expect 0 'PASS' compare --strict other-card.json "$fixtures/format-1.json"
expect 3 '2 rows slower' compare "$fixtures/format-1.json" other-card.json --tolerance 'migrate/*=50'

# A run that was filtered down to one row.
printf '{"benchmarks": [{"name": "%s", "bytes_per_second": 3e12}]}' \
  stream/triad/tuned/double/100000000 >filtered.json
expect 3 '273 rows missing' compare "$fixtures/format-1.json" filtered.json
expect 0 'PASS: 1 row unchanged' compare "$fixtures/format-1.json" filtered.json \
  --only 'stream/triad/tuned/double/*'
expect 2 'matches no row' show filtered.json --only triad
