#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/results.hpp"
#include "model/test_results.hpp"

namespace assay::report {

/// A measured row. `row` is a position in a RowTable.
struct Sample {
  std::size_t row = 0;
  Rate rate;
  std::optional<double> peak_fraction = {};
};

/// One rank's results, cut down so that tens of thousands fit in memory.
struct Node {
  /// Why a row is wrong, or was skipped.
  struct Note {
    std::size_t row;
    std::string message;
  };

  std::string source;
  Context context;
  /// If not, it has only `tests`.
  bool has_benchmarks = false;
  std::vector<Sample> samples;
  std::vector<Note> errors;
  std::vector<Note> skipped;
  std::vector<std::string> warnings;
  /// Equal for two copies of one result.
  std::size_t fingerprint = 0;
  std::optional<TestResults> tests;

  /// The host's name or, if the file has none, the file's.
  [[nodiscard]] std::string host() const;
  /// The host, the rank and the GPU's bus id, as far as they are known.
  [[nodiscard]] std::string label() const;
};

/// What all results have in common of one row.
struct RowKind {
  std::string name;
  Unit unit = Unit::iterations;
  bool measures_neighbours = false;
};

/// The rows of many results, each once, in the order in which they first came.
class RowTable {
 public:
  /// Adds the rows that are new.
  Node condense(Results results);

  [[nodiscard]] const std::vector<RowKind>& kinds() const { return kinds_; }
  [[nodiscard]] std::optional<std::size_t> position_of(const std::string& name) const;

 private:
  std::vector<RowKind> kinds_;
  std::unordered_map<std::string, std::size_t> positions_;
};

}  // namespace assay::report
