#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace assay::bench {

/// What Linux has counted so far of the time that this process wanted a core and did not get one.
/// A kernel that keeps no such counts shows no interference.
class LostTime {
 public:
  explicit LostTime(const std::filesystem::path& proc = "/proc");

  /// The seconds lost since `earlier`. Threads wait for each other, so it is the longest that one
  /// of them waited for a core, plus what a hypervisor took from the average core.
  [[nodiscard]] double since(const LostTime& earlier) const;

 private:
  std::map<std::string, double> waited_by_thread_;
  double stolen_from_a_core_ = 0;
};

/// The share of a timing that other work may have taken, if the run lost `lost_share` of its time,
/// and perhaps had a neighbour on a core or on the GPU.
double interference_of(double lost_share, bool has_a_neighbour);

}  // namespace assay::bench
