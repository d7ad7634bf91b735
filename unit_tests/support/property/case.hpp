#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "support/property/arguments.hpp"
#include "support/property/target.hpp"

namespace assay::test {

class Chooser;
struct KnownDefect;
struct SearchSettings;

/// Ends a case whose result is wrong.
struct Mismatch {
  std::string message;
};

/// Ends a case that has nothing to check.
struct Discarded {};

/// One run of a property. It hands out the arguments, each under a name of its own, and takes the
/// checks. The first check that fails ends the case.
class Case {
 public:
  Case(const Target& target, Chooser& chooser, const SearchSettings& settings,
       std::string replay_prefix);

  [[nodiscard]] const Target& target() const { return target_; }

  /// Any whole number from `lowest` to `highest`. A sweep tries those `edges` that lie between.
  Index between(std::string_view name, Index lowest, Index highest,
                const std::vector<Index>& edges);
  Index one_of(std::string_view name, const std::vector<Index>& values);
  /// The position of one of `words`.
  int choice(std::string_view name, const std::vector<std::string_view>& words);
  std::string_view word(std::string_view name, std::initializer_list<std::string_view> words);
  bool flag(std::string_view name);
  /// A count up to `highest`. Its edges are 0, 1 and both sides of a warp, a block and their like.
  Index length(std::string_view name, Index highest);

  /// Random contents for arrays, which all follow from one argument, "data".
  std::uint64_t random_bits();
  Index random_below(Index limit) { return static_cast<Index>(random_bits() % limit); }

  /// If `meets_it` and the defect's program shows it here, a failure of this case from here on is
  /// put down to the defect. Say it as late as possible, and of the wrong result itself where that
  /// is known. Returns whether both hold.
  bool known_defect(std::string_view id, bool meets_it);
  /// If `is_so`, Kokkos may throw or abort from here on, with the words that refusals.cpp has for
  /// `inputs`. It may not give a wrong result.
  void may_be_refused(std::string_view inputs, bool is_so);
  [[noreturn]] static void discard();

  [[noreturn]] static void fail(std::string_view message);
  static void expect(bool holds, std::string_view otherwise) {
    if (!holds) fail(otherwise);
  }

  [[nodiscard]] const std::vector<Argument>& arguments() const { return arguments_; }
  [[nodiscard]] const KnownDefect* defect() const { return defect_; }
  /// Whether a crash or an exception would be put down to that defect.
  [[nodiscard]] bool may_crash() const { return may_crash_; }
  [[nodiscard]] bool is_refused_by(std::string_view message) const;
  [[nodiscard]] const std::string& replay_command() const { return replay_; }

 private:
  Index draw(Domain domain);

  const Target& target_;
  Chooser& chooser_;
  const SearchSettings& settings_;
  std::string replay_;
  std::vector<Argument> arguments_;
  bool has_data_ = false;
  std::uint64_t data_state_ = 0;
  const KnownDefect* defect_ = nullptr;
  bool may_crash_ = false;
  std::vector<std::string_view> refusable_inputs_;
};

}  // namespace assay::test
