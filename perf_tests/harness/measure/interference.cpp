#include "harness/measure/interference.hpp"

#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "judge/thresholds.hpp"

namespace assay::bench {
namespace {

/// Reads the word at `position`, counted from 0, as a number. It is 0 if there is none.
double number_in(const std::filesystem::path& file, int position) {
  std::ifstream stream(file);
  stream.imbue(std::locale::classic());
  std::string skipped;
  for (int word = 0; word < position; ++word) stream >> skipped;
  double number = 0;
  stream >> number;
  return number;
}

}  // namespace

// The fields are described in the kernel's scheduler/sched-stats.rst and in proc_stat(5).
LostTime::LostTime(const std::filesystem::path& proc) {
  static const auto ticks_of_all_cores =
      static_cast<double>(sysconf(_SC_CLK_TCK) * sysconf(_SC_NPROCESSORS_ONLN));
  stolen_from_a_core_ = number_in(proc / "stat", 8) / ticks_of_all_cores;
  std::error_code absent;
  for (const auto& thread : std::filesystem::directory_iterator(proc / "self/task", absent)) {
    waited_by_thread_[thread.path().filename()] = 1e-9 * number_in(thread.path() / "schedstat", 1);
  }
}

double LostTime::since(const LostTime& earlier) const {
  double longest = 0;
  for (const auto& [thread, waited] : waited_by_thread_) {
    const auto before = earlier.waited_by_thread_.find(thread);
    if (before != earlier.waited_by_thread_.end())
      longest = std::max(longest, waited - before->second);
  }
  return longest + std::max(0.0, stolen_from_a_core_ - earlier.stolen_from_a_core_);
}

double interference_of(double lost_share, bool has_a_neighbour) {
  return std::min(lost_share + (has_a_neighbour ? report::share_lost_to_a_neighbour : 0),
                  report::most_interference);
}

}  // namespace assay::bench
