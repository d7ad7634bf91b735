#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace assay::bench {

/// The wrong passes of one row in a soak. It keeps the first few in full, and counts the rest.
class FaultLog {
 public:
  static constexpr std::int64_t most_in_full = 10;

  /// `counters` are the trial's, which may name the multiprocessor or core.
  void add(const std::string& fault, const std::map<std::string, double>& counters);

  [[nodiscard]] std::int64_t count() const { return count_; }

  /// How many of the `passes` were wrong, whether they cluster on one `unit`, and the first ones.
  [[nodiscard]] std::string describe(std::int64_t passes, const std::string& unit) const;

 private:
  std::int64_t count_ = 0;
  std::vector<std::string> first_;
  std::map<int, double> by_unit_;
  double units_ = 0;
};

}  // namespace assay::bench
