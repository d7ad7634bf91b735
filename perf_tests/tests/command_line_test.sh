#!/usr/bin/env bash
# Runs assay_perf_tests as a user does.
# Usage: command_line_test.sh CASE ASSAY_PERF_TESTS ASSAY_REPORT [MPIRUN | CMAKE | BACKEND]
program=$2
report=$3
tool=${4:-}
tests=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=unit_tests/support/expect.sh
source "$tests/../../unit_tests/support/expect.sh"

triad=(--assay_quick --benchmark_filter=stream/triad/kokkos/double)

has() { grep -qE -- "$1" "$2" || fail "$2 lacks $1:" "$(head -n 80 "$2")"; }

test_usage() {
  expect 0 'Examples:' --help
  expect 0 'assay_perf_tests ' --version
  expect 0 'kokkos-num-threads' --kokkos-help
  expect 2 "'--frobnicate'" --frobnicate
  expect 2 "'--kokkos-frobnicate'" --kokkos-frobnicate
  expect 2 'matches no row' --benchmark_filter=no_such_row
  expect 2 'no regular expression' '--benchmark_filter=('
  expect 2 'console, json or csv' --benchmark_format=yaml
  expect 2 'cannot write' "${triad[@]}" --benchmark_out=no/such/folder.json
  for size in 0 -1 abc 1.5; do expect 2 "not '$size'" "--assay_size=$size"; done
  for size in 4611686018427387904 1e13; do expect 2 ' bytes, but ' "--assay_size=$size"; done
}

test_flags_in_any_order() {
  expect 0 '[  1/1]' --kokkos-num-threads=1 "${triad[@]}" --benchmark_out=before.json
  expect 0 '[  1/1]' "${triad[@]}" --benchmark_out=after.json --kokkos-num-threads=1
  has '"threads": "1"' before.json
  has '"threads": "1"' after.json
}

test_row_names() {
  "$program" --assay_size=1e3 --benchmark_list_tests >default.txt
  for name in stream/{set,copy,scale,add,triad,dot}/{kokkos,tuned}/{double,float} \
    stream/copy/deep_copy/double scan/sum/reproducible/{double,float} \
    scan/{sum,sum_functor,max}/{kokkos,parallel_scan,tuned}/{uint64,int64,double,int32,float} \
    atomic/{add,cas,exchange}_1/kokkos/{int,long,long_long,float,double} \
    atomic/{add,cas,exchange}_1/kokkos/unsigned{,_long,_long_long} atomic/add_1/kokkos/complex \
    atomic/{add,cas,exchange,max}_{32,n}/kokkos/int atomic/add_1/{serial,unguarded}/int \
    migrate/{to_device,to_host,resident_device,resident_host}/{shared,local}/int \
    reduce/{sum,rows,team}/{kokkos,fast,serial,reproducible}/{double,float} \
    {view/subview,slots/acquire}/{kokkos,tuned}/double \
    reduce/{rows_{8,100000}_{left,right},sum_left,sum_interior}/{kokkos,fast,reproducible}/double \
    reduce/{sum,dot,sum_spread}/exact/double scan/rows_{72,128,1000}/{kokkos,tuned}/double \
    launch/{for,reduce,scan,team,batch,large_functor,fence,allocate}/kokkos/double \
    mdrange/{copy,copy_2d,copy_6d,stencil,reduce}/{kokkos,tuned}/double \
    copy/{to_device,to_host}/kokkos/double copy/{strided,transpose,fill}/{kokkos,tuned}/double \
    irregular/{gather,scatter,spmv}/kokkos/double irregular/histogram/{kokkos,tuned,scatter_view}/int \
    algorithm/{{sort,sort_by_key}/kokkos/uint64,copy_if/kokkos/int64,{min_element,random}/kokkos/double} \
    view/{kokkos_subview,index_6d,dyn_rank,first_touch}/{kokkos,tuned}/double \
    atomic/{sub,min,max_unchanged}_1/kokkos/{int,long,double} compute/fma/kokkos/{double,float}; do
    has "^$name/[0-9]+\$" default.txt
  done
  [[ -z $(sort default.txt | uniq -d) ]] || fail "Some rows share a name."
}

# The fourth argument is the backend that the benchmarks run on.
test_native_rows() {
  local scans=(scan/{sum,sum_functor,max}/native/{uint64,int64,double,int32,float})
  local others=(stream/{set,copy,scale,add,triad,dot}/native/{double,float}
    atomic/{add,cas,exchange,max}_{1,32,n}/native/{int,double}
    reduce/{sum,rows,rows_72,rows_1000,team}/native/{double,float}
    launch/{for,reduce,scan,team,batch,large_functor,allocate}/native/double
    mdrange/{copy,copy_2d,copy_6d,stencil,reduce}/native/double
    copy/{to_device,to_host,strided,transpose,fill}/native/double
    irregular/{{gather,scatter,spmv}/native/double,histogram/native/int}
    algorithm/{{sort,sort_by_key}/native/uint64,copy_if/native/int64,{min_element,random}/native/double}
    view/{kokkos_subview,index_6d,dyn_rank,first_touch}/native/double
    atomic/{sub,min,max_unchanged}_1/native/{int,double} compute/fma/native/{double,float})
  local wanted=()
  case $tool in
  CUDA | OPENMP | SERIAL) wanted=("${scans[@]}" "${others[@]}") ;;
  THREADS) wanted=("${scans[@]}") ;;
  esac
  "$program" --assay_size=1e3 --benchmark_list_tests >default.txt
  for name in "${wanted[@]}"; do has "^$name/[0-9]+\$" default.txt; done
  ((${#wanted[@]} > 0)) || ! grep /native/ default.txt || fail "This test lacks $tool's native rows."
}

test_result_file() {
  expect 0 'PASS' "${triad[@]}" --assay_size=1e3 --assay_out_dir=results
  local file=(results/*-0.json)
  for key in assay_version kokkos_version kokkos_configuration backend compiler compiler_flags \
    threads thread_binding device assay_filter; do
    has "\"$key\": \".+\"" "${file[0]}"
  done
  has '"assay_format": "3"' "${file[0]}"
  has '"name": "stream/triad/kokkos/double/1000"' "${file[0]}"
  has '"bytes_per_second": [1-9]' "${file[0]}"
  has '"label": "role=plain unit=bytes drift=0 healthy_share=0.6 intensity=0.08333"' "${file[0]}"
  local table
  table=$("$report" show "${file[0]}" | tail -n +3)
  [[ $output == *"$table"* ]] || fail "The run ended with" "$output" "but show prints" "$table"
  expect 2 'exists already' "${triad[@]}" --assay_out_dir=results
}

# In every repetition, mean and median, the rate times the time is the bytes that the row claims.
test_bytes_counted() {
  local -A bytes=([stream/set]=8 [stream/copy]=16 [stream/scale]=16 [stream/add]=24
    [stream/triad]=24 [stream/dot]=16 [scan/sum]=16 [reduce/sum]=8
    [reduce/rows]=8.0625 [view/subview]=16 [view/dyn_rank]=16 [copy/fill]=8
    [irregular/gather]=20 [algorithm/random]=8)
  local operations=${!bytes[*]} claimed
  expect 0 'PASS' --assay_size=12800 "--benchmark_filter=^(${operations// /|})/kokkos/double" \
    --benchmark_repetitions=4 --benchmark_min_time=1e-4 --benchmark_out=rates.json \
    --benchmark_time_unit=s
  for operation in $operations; do
    claimed=$(awk -F '[:,] *' -v row="\"$operation/kokkos/double/12800(_mean|_median)?\"" '
      /"name"/ { wanted = $2 ~ row }
      wanted && /"real_time"/ { seconds = $2 }
      wanted && /"bytes_per_second"/ { printf "%.9g\n", $2 * seconds / 12800 }' rates.json)
    [[ $(grep -cxF "${bytes[$operation]}" <<<"$claimed") == 6 ]] ||
      fail "$operation should count ${bytes[$operation]} bytes for an element, but counts" "$claimed"
  done
}

# The manual has a section for each spelling that a verdict can recommend.
test_spellings() {
  expect 0 'PASS' --assay_quick --assay_size=33 --benchmark_out=all.json
  grep -oP 'spelling=\K[^"]+' all.json | sort -u >spellings.txt
  (($(wc -l <spellings.txt) >= 15)) || fail "There are too few spellings:" "$(cat spellings.txt)"
  while read -r spelling; do
    grep -qixF "## $spelling" "$tests/../../docs/spellings.md" || fail "The manual lacks '$spelling'."
  done <spellings.txt
}

# The fourth argument is the backend. Only a GPU with memory of its own has it tested unasked.
test_memory_pattern() {
  local all=memory/pattern/kokkos/percent/90
  expect 0 "$all" --benchmark_filter=memory --benchmark_list_tests
  expect 0 'memory/pattern/kokkos/uint64/70001 ' --benchmark_filter=memory --assay_size=70001
  [[ $tool == OPENMP || $tool == THREADS || $tool == SERIAL ]] || return 0
  for flag in --benchmark_filter=-scan --assay_all --benchmark_filter=kokkos; do
    [[ $("$program" "$flag" --benchmark_list_tests) != *"$all"* ]] || fail "$flag runs $all."
  done
}

# A host has no peak. The triad that stands for it is a row of the run, or is measured beside them.
test_share_of_triad() {
  local small=(--assay_size=1e4 --benchmark_min_time=1e-4)
  expect 0 ' Triad ' "${small[@]}" --benchmark_filter=scan/sum/kokkos/double --benchmark_out=scan.json
  has '"triad_bytes_per_second": "[1-9][0-9]*"' scan.json
  expect 0 ' 100% ' "${small[@]}" --benchmark_filter=triad/tuned/double --benchmark_out=triad.json
  ! grep triad_bytes_per_second triad.json || fail "The triad was measured twice."
}

test_latency() {
  expect 0 'PASS' --benchmark_filter=launch/for/kokkos --benchmark_min_time=1e-4 --benchmark_out=l.json
  ! grep per_second\": l.json | grep -v peak_ || fail "A latency has no rate."
  program=$report
  expect 0 'PASS' show l.json --require 'launch/*=9000ms'
  expect 3 'misses the required 0.001ns' show l.json --require 'launch/*=0.001ns'
}

test_full_disk() {
  expect 2 'No space left on device' "${triad[@]}" --benchmark_out=/dev/full
  local to_full_disk=(-c '"$@" >/dev/full' - "$program" "${triad[@]}")
  program=bash
  for flag in --benchmark_format=json --benchmark_list_tests; do
    expect 2 'cannot write the standard output: No space left' "${to_full_disk[@]}" "$flag"
  done
}

test_thread_limit() {
  OMP_THREAD_LIMIT=1 expect 2 'Raise OMP_THREAD_LIMIT' "${triad[@]}" --kokkos-num-threads=2
  OMP_THREAD_LIMIT=2 expect 0 'PASS' "${triad[@]}" --kokkos-num-threads=2
  # Left to itself, OpenMP would now start no more threads than there are CPUs.
  OMP_DYNAMIC=true OMP_WAIT_POLICY=passive \
    expect 0 'PASS' "${triad[@]}" "--kokkos-num-threads=$(($(nproc --all) + 1))"
}

test_memory_limit() {
  ulimit -v 400000
  expect 2 'ran out of memory' "${triad[@]}" --assay_size=6e7 --kokkos-num-threads=1
}

test_ranks_share_cores() {
  OMPI_COMM_WORLD_LOCAL_SIZE=$(($(nproc --all) + 1)) \
    expect 0 'PASS' "${triad[@]}" --assay_size=1e3 --benchmark_out=crowded.json
  has '"assay_warnings": .* ranks on this node each take' crowded.json
}

test_small_sizes() {
  for size in 1 33 4353; do expect 0 'PASS' --assay_quick "--assay_size=$size"; done
}

test_mpirun() {
  export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
  # Open MPI 4 and 5 each refuse more ranks than cores unless told otherwise.
  export OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
  "$tool" -n 3 "$program" "${triad[@]}" --kokkos-num-threads=1 --assay_out_dir=results
  [[ $(find results -type f | wc -l) == 3 ]] || fail "Three ranks left:" "$(ls -A results)"
  for rank in 0 1 2; do has "\"rank\": \"$rank\"" results/*-$rank.json; done
  # On a node with fewer than three GPUs, ranks share one, and the report must say so.
  if [[ -n $(grep -h '"device_id"' results/*.json | sort | uniq -d) ]]; then
    program=$report expect 3 'the same GPU as' fleet results --tolerance 99.99 --expect 3
  else
    program=$report expect 0 'PASS' fleet results --tolerance 99.99 --expect 3
  fi
}

test_bench_and_baseline() {
  local run=("-Dbenchmarks=$program" "-Dreport=$report" "-Dresults=$PWD/[a] b"
    "-Dflags=--assay_size=1e4;--benchmark_min_time=1e-4;${triad[1]}")
  local script=(-P "$tests/../../cmake/RunBench.cmake") benchmarks=$program
  program=$tool
  expect 0 'report.html' "${run[@]}" "${script[@]}"
  expect 0 'PASS' "${run[@]}" "${script[@]}"
  local pages=('[a] b'/*/report.html) results=('[a] b'/*/*.json)
  [[ ${#pages[@]} == 2 && ${#results[@]} == 2 ]] || fail "Two runs left:" "$(ls -R)"

  # Baselines that no machine misses, and that none reaches.
  sed -E 's/("bytes_per_second": )[^,]*/\11/' "${results[0]}" >slow.json
  sed -E 's/("bytes_per_second": )[^,]*/\11e30/' "${results[0]}" >fast.json
  sed -E 's/("device": ")/\1Another /' "${results[0]}" >other.json
  expect 0 'faster' "${run[@]}" -Dbaseline=slow.json '-Dtolerances=3;stream/*=9' "${script[@]}"
  [[ $output == *'<CTestMeasurement type="numeric/double" name="stream/triad/'* ]] ||
    fail "The baseline test gives CDash no rate:" "$output"
  expect 1 'assay_report with 3' "${run[@]}" -Dbaseline=fast.json "${script[@]}"
  expect 0 'Skipped: Assay could not tell' "${run[@]}" -Dbaseline=other.json "${script[@]}"
  expect 0 'baseline/' "${run[@]}" "-Dagainst=$benchmarks" -Dtolerances=99 "${script[@]}"
  expect 1 'below the floor' "${run[@]}" '-Dreport_flags=--require=*=900TB/s' "${script[@]}"
  expect 1 'atomic/*' "${run[@]}" -Dbaseline=slow.json '-Dtolerances=atomic/*=9' "${script[@]}"
}

# The other program is this one behind a script, which can change its flags.
test_against() {
  local small=(--assay_size=1e4 --benchmark_min_time=1e-4 --benchmark_repetitions=4 "${triad[1]}")
  # shellcheck disable=SC2016 # The script expands it.
  printf '#!/bin/bash\nexec %q "$@" $MORE\n' "$program" >other
  chmod +x other
  export OMP_PROC_BIND=spread OMP_PLACES=threads
  "$program" "${small[@]}" --assay_against=./other --assay_out_dir=pair --benchmark_out=own.json >said.txt 2>&1 ||
    [[ $? == [34] ]] || fail "It should end with a verdict on the speed:" "$(cat said.txt)"
  has 'this program against ./other' said.txt
  cmp own.json pair/*.json
  for key in 'assay_pair":' 'threads": "' 'thread_binding":' 'repetitions":'; do
    [[ $(grep -h "\"$key" pair/*.json pair/baseline/*.json | sort -u | wc -l) == 1 ]] ||
      fail "The two results should agree in $key."
  done
  program=$report expect 0 'PASS: 1 row' compare pair/baseline pair --tolerance 99.9

  MORE=--benchmark_filter=stream/copy/kokkos/double expect 3 '1 row missing' "${small[@]}" --assay_against=./other
  MORE=--frobnicate expect 2 './other ended before its rows' "${small[@]}" --assay_against=./other
  expect 2 'cannot start ./absent' "${small[@]}" --assay_against=./absent
  expect 2 'must be a program that links Assay::bench' "${small[@]}" --assay_against=true
  expect 2 "needs a program's name" --assay_against ''
}

test_health() {
  local small=(--assay_health --assay_size=1e4 --benchmark_min_time=0 --assay_time_limit=500)
  unset OMP_PROC_BIND # Kokkos would warn of that.
  expect 0 'PASS: stream/triad/tuned/double/10000 ' "${small[@]}" --assay_require='*=1B/s'
  [[ $output != *$'\n'* ]] || fail "It should be one line:" "$output"
  expect 3 'misses the required 1e9TB/s' "${small[@]}" --assay_require 'stream/*=1e9TB/s'
  expect 4 'UNSURE: speed not judged' "${small[@]}"
  expect 3 'no verdict within' --assay_health --assay_time_limit=1e-3 --benchmark_min_time=60
  expect 2 'excludes' --assay_health --assay_quick
  BENCHMARK_LIST_TESTS=true expect 2 'excludes --benchmark_list_tests' "${small[@]}"
  expect 2 'requires --assay_health' --assay_require='*=85%'
  expect 2 'takes seconds' --assay_health --assay_time_limit=0
}

test_health_examples() {
  local examples=$tests/../../examples/health
  cat >sick_gpu_1 <<'END'
#!/bin/sh
[ "$CUDA_VISIBLE_DEVICES" != 1 ] || { echo "FAIL: the GPU's slow" && exit 3; }
[ "$CUDA_VISIBLE_DEVICES" != 3 ] || { echo UNSURE && exit 4; }
[ "$CUDA_VISIBLE_DEVICES" != 4 ] || exit 2
echo "PASS $*"
END
  chmod +x sick_gpu_1
  export ASSAY_PERF_TESTS=$PWD/sick_gpu_1 ASSAY_HEALTH_LOG=log
  program=$examples/prolog.sh
  CUDA_VISIBLE_DEVICES='' expect 0 ''
  [[ ! -e log ]] || fail "A job without GPUs was checked."
  CUDA_VISIBLE_DEVICES=0,2,3 expect 0 ''
  ASSAY_PERF_TESTS=./absent CUDA_VISIBLE_DEVICES=1 expect 0 'ERROR: NOT CHECKED'
  CUDA_VISIBLE_DEVICES=0,1,2 SLURM_JOB_ID=7 expect 3 ''
  has 'job 7, GPU 1: FAIL' log
  has 'job 7, GPU 2: PASS --assay_health$' log

  program=bash
  # shellcheck disable=SC2016 # The inner shell expands these.
  local nhc=(-c 'die() { echo "drained: $2"; }; source "$0"; check_assay_health ./sick_gpu_1')
  for gpu in 0 3; do CUDA_VISIBLE_DEVICES=$gpu expect 0 '' "${nhc[@]}" "$examples/assay.nhc"; done
  CUDA_VISIBLE_DEVICES=4 expect 0 'NOT CHECKED this node' "${nhc[@]}" "$examples/assay.nhc"
  CUDA_VISIBLE_DEVICES=1 expect 1 'drained: check_assay_health: FAIL: the GPUs slow' \
    "${nhc[@]}" "$examples/assay.nhc"
}

# start_until PATTERN FILE FLAGS...: starts a run that takes long, and waits until FILE has PATTERN.
start_until() {
  "$program" "${@:3}" --assay_size=1e4 --benchmark_repetitions=1000 >/dev/null 2>&1 &
  running=$!
  for _ in {1..600}; do
    ! grep -qs -- "$1" "$2" || return 0
    sleep 0.1
  done
  kill -KILL "$running"
  fail "$2 never had $1"
}

test_killed_run() {
  expect 0 'PASS' "${triad[@]}" --assay_size=1e4 --benchmark_out=r.json
  cp r.json whole.json
  start_until '"name": "stream/triad' r.json.incomplete "${triad[1]}" --benchmark_out=r.json
  kill -KILL "$running"
  wait "$running" || true
  cmp r.json whole.json
  program=$report expect 3 'ended while stream/triad/kokkos/double/10000 was running' show r.json
  [[ $output == *'1 row validated'* ]] || fail "The finished row is lost:" "$output"
  program=$report expect 3 'incomplete' fleet .
  program=$report expect 4 'this very run' compare r.json whole.json

  # A typo costs neither file, and a whole run clears up.
  expect 2 'matches no row' --benchmark_filter=typo --benchmark_out=r.json
  has '"name": "stream/triad' r.json.incomplete
  expect 0 'PASS' "${triad[@]}" --benchmark_out=r.json
  expect 2 'matches no row' --benchmark_filter=typo --benchmark_out=r.json
  expect 2 'matches no row' --benchmark_filter=typo --benchmark_out=new.json
  [[ $(ls -A) == $'r.json\nwhole.json' ]] || fail "Files are left:" "$(ls -A)"
}

test_one_file_for_two() {
  start_until assay_incomplete r.json "${triad[1]}" --benchmark_out=r.json
  trap 'kill -KILL "$running"; rm -rf "$work"' EXIT
  expect 2 'another run is writing r.json' "${triad[@]}" --benchmark_out=r.json
}

test_dry_run() {
  local plan=(--assay_dry_run --assay_size=1e4 "${triad[1]}" --assay_out_dir=results)
  echo "--require 'stream/*=1B/s'" >good.txt
  echo "--require 'steam/*=1B/s'" >typo.txt
  echo "--require 'stream/*=5us'" >unit.txt
  expect 0 'Ready to run 1 row' "${plan[@]}" --assay_settings=good.txt
  expect 2 'steam/*' "${plan[@]}" --assay_settings=typo.txt
  expect 2 'counts bytes' "${plan[@]}" --assay_settings=unit.txt
  expect 2 'absent.json' "${plan[@]}" --assay_baseline=absent.json
  [[ ! -e results ]] || fail "A dry run has left a folder."

  expect 0 'PASS' --assay_size=1e4 --benchmark_min_time=0 "${triad[1]}" --benchmark_out=baseline.json
  expect 0 'Ready' "${plan[@]}" --assay_baseline=baseline.json
  expect 2 '/10000: missing' "${plan[@]}" --assay_baseline=baseline.json --benchmark_filter=stream/copy
  sed -i -E 's/("device": ")/\1Another /' baseline.json
  expect 2 'the baseline is of Another' "${plan[@]}" --assay_baseline=baseline.json
}

test_soak() {
  for time in 90 0s -1m 1x 31d nanh; do expect 2 "not '$time'" "--assay_soak=$time"; done
  expect 2 'excludes' --assay_soak=1s --assay_quick
  echo '--tolerance 99.9' >lenient.txt
  for filter in '' stream/triad/kokkos/double; do
    "$program" --assay_soak=1s --assay_size=8192 "--benchmark_filter=$filter" --benchmark_out=soak.json >said.txt 2>&1 ||
      [[ $? == [34] ]] || fail "Its values should be right:" "$(cat said.txt)"
    has " s\] ${filter:-soak/load/kokkos/uint64}/8192: [0-9]+ passes, 0 wrong" said.txt
    program=$report expect 0 'passes checked in a soak of 1 s' show soak.json --settings lenient.txt --html soak.html
    has 'The soak over time' soak.html
  done
}

test_no_gpu() {
  CUDA_VISIBLE_DEVICES='' expect 3 'needs a GPU' "${triad[@]}"
  [[ $output != *$'\n'* ]] || fail "It should be one line:" "$output"
}

"test_$1"
