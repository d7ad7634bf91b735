#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <typeindex>
#include <vector>

namespace assay::perf {

using Index = std::int64_t;

/// What is wrong with a result, if anything.
using Fault = std::optional<std::string>;

/// "index 5 is 3, expected 4".
std::string wrong_value(Index index, double value, double expected);

/// A row that is ready to run. The harness fences after each step.
struct Trial {
  /// Spoils the output, so that an operation which writes nothing is caught.
  std::function<void()> poison;
  /// The operation, which alone is timed.
  std::function<void()> run;
  std::function<Fault()> check;
  /// Restores the starting state before every run, for an operation that changes it.
  std::function<void()> reset = {};
  /// Further counters, asked for after check().
  std::function<std::map<std::string, double>()> counters = {};
};

/// Keeps the arrays of the last row, which the next rows can usually share. Only one set is alive
/// at a time, so a run needs no more memory than its largest row.
class DataCache {
 public:
  template <class Data, class... Sizes>
  Data& get(Sizes... sizes) {
    const Key key{typeid(Data), {static_cast<Index>(sizes)...}};
    if (key != key_) {
      key_.reset();
      data_.reset();
      data_ = std::make_shared<Data>(sizes...);
      key_ = key;
    }
    return *static_cast<Data*>(data_.get());
  }

 private:
  using Key = std::pair<std::type_index, std::vector<Index>>;

  std::optional<Key> key_;
  std::shared_ptr<void> data_;
};

/// The work of one run: one of the two is set.
struct Work {
  double bytes = 0;
  double items = 0;
};

struct Row {
  std::string name;
  Work work;
  /// The bytes of the device's memory that the row needs.
  double footprint = 0;
  std::function<Trial(DataCache&)> prepare;
  /// Whether the row means to measure main memory, and would mislead if it fitted in cache.
  bool should_exceed_cache = false;
  /// Whether its bytes move through the device's memory, so that the peak applies.
  bool has_peak = true;
  /// The rest run with a filter, --assay_all or --assay_quick.
  bool by_default = true;
};

using Rows = std::vector<Row>;

std::string row_name(std::string_view family, std::string_view operation, std::string_view variant,
                     std::string_view type, Index size);

}  // namespace assay::perf
