#pragma once

#include <span>
#include <string>
#include <string_view>

#include "support/property/target.hpp"

namespace assay::test {

/// The worst that a defect does. A crash or a hang is never put down to one that only gives wrong
/// results, and after one that spoils later launches the tests go on in a new process.
enum class Effect { wrong_result, may_crash, spoils_the_process };

/// A defect of Kokkos that has been reduced to a program of its own and held against Kokkos's
/// documentation. A property says which of its inputs meet the defect, with Case::known_defect.
struct KnownDefect {
  std::string_view id;
  std::string_view backends;  ///< Kokkos's names with ", " between them, or "all".
  int fixed_in;               ///< The first version without it, as in KOKKOS_VERSION; 0 if none.
  std::string_view upstream;  ///< Its number in Kokkos's tracker, if it has one.
  std::string_view summary;
  std::string_view avoid;
  Effect effect = Effect::wrong_result;
  int since = 40300;  ///< The first version with it, or the oldest that Assay supports.

  [[nodiscard]] bool affects(const Target& target) const;
  [[nodiscard]] std::string versions() const;
};

std::span<const KnownDefect> known_defects();

/// Throws std::logic_error if the table has no such defect.
const KnownDefect& known_defect(std::string_view id);

/// The table as Markdown, as docs/known-defects.md holds it.
std::string known_defects_as_markdown();

}  // namespace assay::test
