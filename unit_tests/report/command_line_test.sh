#!/usr/bin/env bash
# Runs assay_report as a user does. Usage: command_line_test.sh ASSAY_REPORT FIXTURES
program=$1
fixtures=$2
# shellcheck source=unit_tests/support/expect.sh
source "$(dirname "$0")/../support/expect.sh"

# result HOST RATE
result() {
  printf '{"context": {"host_name": "%s"}, "benchmarks": [{"name": "a", "items_per_second": %s}]}' "$@"
}

expect 0 'Examples:' --help
expect 0 'assay_report ' --version
expect 2 'Subcommands:' # with no arguments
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
expect 2 'Is a directory' show .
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
cmp base.json input

mkdir nodes
expect 2 'nodes: holds no .json files' fleet nodes
for node in {1..20}; do result "n$node" 100 >"nodes/n$node-0.json"; done
touch nodes/.n21-0.json nodes/slurm.out
expect 0 'PASS: 20 nodes ok' fleet nodes nodes/n1-0.json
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
expect 0 'PASS: 274 rows unchanged' compare "$fixtures/format-1.json" "$fixtures/format-1.json"
