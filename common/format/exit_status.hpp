#pragma once

// The exit statuses of every program. docs/verdict.md says what each means to a user.

#include <stdexcept>

namespace assay::format {

inline constexpr int exit_ok = 0;
inline constexpr int exit_wrong = 1;
inline constexpr int exit_usage = 2;
inline constexpr int exit_slower = 3;
inline constexpr int exit_unsure = 4;

/// The end of every program's --help.
inline constexpr const char* exit_status_help = R"(Exit status:
  0  PASS: checked, and well
  1  FAIL: a wrong result
  2  bad usage or input
  3  FAIL: slow, unstable, sick or missing
  4  UNSURE: it could not be told; the verdict says what to run)";

/// The first word of a verdict.
constexpr const char* word_for(int status) {
  if (status == exit_ok) return "PASS";
  return status == exit_unsure ? "UNSURE" : "FAIL";
}

/// The status to exit with when both apply: the lower one, unless that is `exit_ok`.
constexpr int graver(int a, int b) { return a == exit_ok || (b != exit_ok && b < a) ? b : a; }

/// Bad usage or input, which ends a program with `exit_usage`. The message names the flag or the
/// file, and the cause.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace assay::format
