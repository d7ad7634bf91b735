# For tests that run a program as a user does. Moves to a folder that is removed at the end.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
  printf '%s\n' "$@"
  exit 1
}

# expect STATUS TEXT ARGUMENTS...: runs $program, and leaves what it said in $output.
expect() {
  local wanted=$1 text=$2 status=0
  shift 2
  output=$("${program:?}" "$@" 2>&1) || status=$?
  [[ $status == "$wanted" && $output == *"$text"* ]] ||
    fail "$program $*" "should exit $wanted and say \"$text\", but exited $status and said:" "$output"
}
