#!/bin/bash
# Stands in for the program of Assay that it is named after, and has the fault that FAULT names as
# HOST:KIND. The real ones are in REAL_BIN.
real=$REAL_BIN/${0##*/}
kind=
# shellcheck disable=SC2053 # The host is a pattern.
[[ $real != *perf_tests || ${ASSAY_HOST_NAME:-} != ${FAULT%:*} ]] || kind=${FAULT#*:}
result() { ls "${1#*=}/$ASSAY_HOST_NAME"-*[0-9].json; }

case $kind in
crashes) kill -SEGV $$ ;;
sticks)
  trap '' TERM
  exec "$real" "$@" --benchmark_repetitions=1000000
  ;;
takes_long) exec "$real" "$@" --benchmark_repetitions=1000000 ;;
is_wrong) "$real" "$@" && sed -i 's/"run_type"/"error_occurred": true, &/' "$(result "$1")" ;;
is_noisy)
  "$real" "$@"
  file=$(result "$1")
  awk '/"bytes_per_second"/ { sub(/: [^,]*/, ": " 10 ^ (4 * (n++ % 3) + 1)) } 1' "$file" >"$file.new"
  mv "$file.new" "$file"
  ;;
*) exec "$real" "$@" ;;
esac
