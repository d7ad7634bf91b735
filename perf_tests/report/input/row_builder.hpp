#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "input/entry.hpp"
#include "model/results.hpp"

namespace assay::report {

enum class Labels : std::uint8_t { are_ignored, hold_traits };

/// Gathers repetitions and aggregates, in any order, into one row per benchmark.
class RowBuilder {
 public:
  /// The texts of each entry must last until `finish`.
  void add(const Entry& entry);

  /// The rows in the order of their first entries.
  std::vector<Row> finish(Labels labels) &&;

 private:
  /// An entry's rate or, if it has none, its seconds per iteration.
  using Figure = double;

  struct Draft {
    Row row;
    std::string_view label;
    std::vector<Figure> repetitions;
    std::vector<double> seconds;
    std::vector<double> peak_fractions;
    std::vector<double> lost_updates;
    std::vector<double> interference;
    std::vector<double> log_handoffs;
    std::optional<Figure> median;
    std::optional<Figure> mean;
    std::optional<Figure> deviation;
    std::string_view stated_repetitions;
  };

  Draft& draft_for(const Entry& entry);
  static void add_figure(Draft& draft, const Entry& entry);
  static void summarise_draft(Draft& draft);

  std::deque<Draft> drafts_;
  // Google Benchmark lets two benchmarks share a name; their indices tell them apart.
  std::map<std::tuple<std::string_view, std::string_view, std::string_view>, std::size_t>
      positions_;
  decltype(positions_)::const_iterator latest_;
};

}  // namespace assay::report
