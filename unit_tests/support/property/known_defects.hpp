#pragma once

#include <span>
#include <string>
#include <string_view>

namespace assay::test {

/// The worst that a defect does. A crash or a hang is not put down to one that only gives wrong
/// results, and after one that spoils later launches the tests go on in a new process.
enum class Effect { wrong_result, may_crash, spoils_the_process };

/// A defect of Kokkos that has been reduced to a program of its own, in kokkos/defects, and held
/// against Kokkos's documentation. That program decides whether an installation has it: the
/// backends and versions here only say what to expect. A property says which of its inputs meet the
/// defect, with Case::known_defect.
struct KnownDefect {
  std::string_view id;
  std::string_view backends;  ///< Kokkos's names with ", " between them, or "all".
  int fixed_in;               ///< The first version without it, as in KOKKOS_VERSION; 0 if none.
  std::string_view upstream;  ///< Its number in Kokkos's tracker, if it has one.
  std::string_view summary;
  std::string_view avoid;
  Effect effect = Effect::wrong_result;
  int since = 40300;  ///< The first version with it, or the oldest that Assay supports.

  [[nodiscard]] bool is_expected(std::string_view backend, int kokkos_version) const;
  /// The latest release up to `kokkos_version` in which its program was seen to be right for good:
  /// after the fix, or on a backend that never had the defect. 0 if there is none.
  [[nodiscard]] int seen_right_in(std::string_view backend, int kokkos_version) const;
  [[nodiscard]] std::string versions() const;
  /// The name of its file and of its test: the id, with underscores.
  [[nodiscard]] std::string program_name() const;
};

std::span<const KnownDefect> known_defects();

/// A release of Kokkos on which every defect's program has been run, and agreed with the table.
struct Survey {
  int kokkos_version;
  std::string_view backends;
};

/// The oldest first.
std::span<const Survey> surveys();

/// Throws std::logic_error if the table has no such defect.
const KnownDefect& known_defect(std::string_view id);

/// As Kokkos names its releases: "5.2" for 50200, and "4.7.01" for 40701.
std::string version_text(int kokkos_version);

/// The table as Markdown, as docs/known-defects.md holds it.
std::string known_defects_as_markdown();

}  // namespace assay::test
