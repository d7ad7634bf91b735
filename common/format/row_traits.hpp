#pragma once

// What a row declares about itself, so that the report can judge it without knowing its family.
// A result file carries it in the row's "label".

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace assay::format {

/// The part that a variant plays in the verdict's ratios. Of the variants that an operation has,
/// the verdict shows the one whose role comes first here.
enum class Role : std::uint8_t {
  tuned,   ///< The best that can be done with Kokkos.
  plain,   ///< What a user of Kokkos would write first.
  native,  ///< The same job without Kokkos.
  other    ///< It is listed and judged, but enters no ratio.
};

/// What a rate counts. A row that counts its iterations is shown as the time of one.
enum class Unit : std::uint8_t { bytes, items, iterations, flops };

std::string_view unit_name(Unit unit);

/// A row's place among operations that differ in one number, which the report draws as a curve.
struct CurvePoint {
  std::string curve;  ///< The name that those operations share, such as "add".
  std::string axis;   ///< What the number counts, such as "addresses".
  std::uint64_t at = 0;

  friend bool operator==(const CurvePoint&, const CurvePoint&) = default;
};

struct RowTraits {
  Role role = Role::other;
  Unit unit = Unit::iterations;
  /// The share of its rate that the machine may cost it from one healthy run to the next, although
  /// the repetitions within each run agree.
  double drift = 0;
  std::optional<CurvePoint> point = {};
  /// Whether its rate depends less on the node than on what else the server runs. The report shows
  /// such a row, but judges its speed only if asked to.
  bool measures_neighbours = false;
  /// The share of the peak that any healthy device reaches on memory-sized arrays, or 0 if there
  /// is no telling. A row below it fails.
  double healthy_share = 0;
  /// Its floating-point operations for each byte that it moves, which place it on the roofline.
  double intensity = 0;
  /// What a user writes to get this variant, in a few words.
  std::string spelling = {};
  /// Whether its bytes move through the device's memory, so that its rate can be held against that
  /// memory's.
  bool has_peak = true;

  friend bool operator==(const RowTraits&, const RowTraits&) = default;
};

/// For example "role=tuned unit=bytes drift=0.15". Throws a UsageError for traits that
/// `parse_label` would refuse.
std::string to_label(const RowTraits& traits);

/// Ignores a trait that it does not know, and throws a UsageError for a bad value of one it does.
RowTraits parse_label(std::string_view label);

}  // namespace assay::format
