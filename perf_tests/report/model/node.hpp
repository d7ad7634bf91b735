#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "model/results.hpp"
#include "model/test_results.hpp"

namespace assay::report {

/// What a result file holds. Its contents tell which, not its name.
using AnyResults = std::variant<Results, TestResults>;

/// What all results have in common of one row.
struct RowKind : format::RowTraits {
  std::string name;
  bool is_on_a_gpu = false;
  /// Only a result that has measured it can tell.
  bool has_a_unit = false;
};

/// A measured row. `row` is a position in a RowTable.
struct Sample {
  std::size_t row = 0;
  Rate rate;
  double seconds = 0;
  std::optional<double> peak_fraction = {};
};

/// The results of one GPU, or of one rank's cores, cut down so that tens of thousands fit in
/// memory.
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
  std::vector<Sample> samples = {};
  std::vector<Note> errors = {};
  std::vector<Note> skipped = {};
  /// Equal for two copies of one result.
  std::size_t fingerprint = 0;
  std::optional<TestResults> tests = {};

  /// The host's name or, if the file has none, the file's.
  [[nodiscard]] const std::string& host() const {
    return context.host.empty() ? source : context.host;
  }
  /// The host, the rank and the GPU's bus id, as far as they are known.
  [[nodiscard]] std::string label() const;
  /// The host and the GPU's bus id or, without a GPU, the rank.
  [[nodiscard]] std::string place() const;
  /// Equal for nodes that ought to be equally fast.
  [[nodiscard]] std::string hardware() const;
};

/// The rows of all the results that a command reads, each once, in the order in which they came.
class RowTable {
 public:
  enum class Detail : std::uint8_t { all, for_thousands };

  /// Adds the rows that are new. For thousands, it drops the tests that passed or were skipped.
  Node condense(AnyResults any, Detail detail = Detail::all);

  [[nodiscard]] const RowKind& operator[](std::size_t row) const { return kinds_[row]; }
  [[nodiscard]] std::size_t size() const { return kinds_.size(); }

 private:
  std::size_t position_of(const Row& row, bool is_on_a_gpu);

  std::vector<RowKind> kinds_;
  std::unordered_map<std::string, std::vector<std::size_t>> positions_;
};

/// Moves the tests among `nodes` to the benchmarks of the same place. A node's repeated tests are
/// merged, so that a later pass does not undo a failure.
std::vector<Node> with_tests_joined(std::vector<Node> nodes);

}  // namespace assay::report
