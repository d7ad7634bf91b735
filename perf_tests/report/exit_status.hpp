#pragma once

namespace assay::report {

inline constexpr int exit_ok = 0;
inline constexpr int exit_wrong = 1;
inline constexpr int exit_usage = 2;
inline constexpr int exit_slower = 3;

/// The status to exit with when both apply: wrong comes before unreadable, and that before slower.
constexpr int graver(int a, int b) { return a == exit_ok || (b != exit_ok && b < a) ? b : a; }

}  // namespace assay::report
