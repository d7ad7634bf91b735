#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/results.hpp"

namespace assay::report {

/// One result file, cut down so that tens of thousands fit in memory. Rows are positions in
/// `HardwareGroup::row_names`.
struct Node {
  struct Sample {
    std::size_t row;
    Rate rate;
  };
  struct Error {
    std::size_t row;
    std::string message;
  };

  std::string source;
  Context context;
  bool incomplete = false;
  std::vector<Sample> samples;
  std::vector<Error> errors;

  /// The host's name or, if the file has none, the file's.
  [[nodiscard]] std::string host() const;
  /// The host, the rank and the GPU's bus id, as far as they are known.
  [[nodiscard]] std::string label() const;
};

/// The nodes that ought to be equally fast.
struct HardwareGroup {
  std::vector<std::string> row_names;
  std::vector<Unit> units;
  std::unordered_map<std::string, std::size_t> row_positions;
  std::vector<Node> nodes;
};

struct Fleet {
  /// By the name of the hardware.
  std::map<std::string, HardwareGroup> groups;
  /// For each file that could not be read, its name and the cause.
  std::vector<std::string> unreadable;

  void add(Results results);
};

}  // namespace assay::report
