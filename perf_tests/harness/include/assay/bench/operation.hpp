#pragma once

// The definition of a benchmark: its inputs, its work, and what it must compute.

#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "assay/bench/data_cache.hpp"
#include "assay/bench/run_variant.hpp"
#include "assay/bench/trial.hpp"
#include "assay/format/row_traits.hpp"

namespace assay::bench {

using format::Role;

/// One way to do an operation. Its role says how the verdict compares it with the other ways.
struct Variant {
  std::string name;
  Role role = Role::other;
  /// What a user writes to get it, in a few words. Where plain Kokkos loses and this variant wins
  /// that back, the verdict prints them.
  std::string spelling = {};
};

/// The three variants that most operations have.
namespace variants {
inline Variant kokkos() { return {"kokkos", Role::plain}; }
inline Variant native() { return {"native", Role::native}; }
inline Variant tuned(std::string spelling = {}) {
  return {"tuned", Role::tuned, std::move(spelling)};
}
}  // namespace variants

/// What one run of an operation gets done. Its rate is this amount in a second.
struct Work {
  format::Unit unit;
  double amount;
};

/// Count each input as read once, and each output as written once.
template <class Number>
Work bytes(Number count) {
  return {format::Unit::bytes, static_cast<double>(count)};
}

template <class Number>
Work items(Number count) {
  return {format::Unit::items, static_cast<double>(count)};
}

/// Floating-point operations. A fused multiply-add is two.
template <class Number>
Work flops(Number count) {
  return {format::Unit::flops, static_cast<double>(count)};
}

/// For an operation that is judged by the time of one run.
inline Work latency() { return {format::Unit::iterations, 1}; }

/// Says what is right: given the arrays and a variant's run, it makes the trial that checks that
/// run. references.hpp has the usual ones.
template <class Data>
using Reference = std::function<Trial(Data&, RunVariant)>;

/// All that the variants of an operation have in common. `Data` holds its arrays.
template <class Data>
struct Operation {
  /// These three are parts of its rows' names: family/name/variant/type/size.
  std::string name;
  std::string type;
  Index size = 0;

  Work work = {format::Unit::bytes, 0};
  /// The bytes of the device's memory that `Data` takes. A run in which they don't fit is refused.
  double footprint = work.unit == format::Unit::bytes ? work.amount : 0;
  Inputs<Data> inputs = made_from_its_size<Data>();
  Reference<Data> reference = {};

  /// The share of its rate that the machine may cost it from one healthy run to the next, although
  /// the repetitions within each run agree. It does not cover a loss against the native row.
  double drift = 0;
  /// Its place among operations that differ in one number, which the report draws as a curve.
  std::optional<format::CurvePoint> point = {};
  /// Whether it means to measure main memory, so that a run warns if the bytes of its work, or else
  /// of its footprint, fit in cache.
  bool should_exceed_cache = false;
  /// Whether its bytes move through the device's memory, so that the peak applies or, on a
  /// host, the triad.
  bool has_peak = true;
  /// If false, it runs only with a filter, --assay_all or --assay_quick.
  bool by_default = true;
  /// Whether its rate depends less on the node than on what else the server runs. The report shows
  /// such a row, but judges its speed only if asked to.
  bool measures_neighbours = false;
  /// The share of the peak that any healthy device reaches on memory-sized arrays, or 0 if there
  /// is no telling. A row below it fails.
  double healthy_share = 0;
  /// Its floating-point operations for each byte of its work, which place it on the roofline.
  double intensity = 0;
  /// Whether one run takes about a second. It then gets no warm-up, and only the least number of
  /// repetitions.
  bool takes_long = false;
  /// If true, it runs only with a filter that has the name of its family in it.
  bool only_by_name = false;
};

}  // namespace assay::bench
