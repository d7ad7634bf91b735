#include "model/history.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <numeric>
#include <utility>

namespace assay::report {
namespace {

long long time_of(const Results& results) {
  const std::string date = setting(results.context, key::date);
  std::tm parts{};
  const char* const rest = strptime(date.c_str(), "%Y-%m-%dT%H:%M:%S%z", &parts);
  if (rest == nullptr || *rest != '\0') {
    throw InputError(
        fmt::format("{}: history needs a date such as 2026-03-01T02:00:00+01:00, not '{:.40}'",
                    results.source, date));
  }
  const long long ahead_of_utc = parts.tm_gmtoff;
  return timegm(&parts) - ahead_of_utc;
}

/// In one series, the healthy ranks or GPUs of a night would hide a sick one.
void refuse_runs_side_by_side(const Node& earlier, const Node& later, long long seconds_apart) {
  constexpr long long hour = 3600;
  const auto differ_in = [&](const char* key) {
    return setting(earlier.context, key) != setting(later.context, key);
  };
  if (seconds_apart >= hour || (!differ_in(key::rank) && !differ_in(key::device_id))) return;
  throw InputError(fmt::format(
      "{} and {} are of two ranks or GPUs within an hour, but history follows one; give it that "
      "one's files, as in nightly/*/node1-0.json",
      earlier.source, later.source));
}

}  // namespace

void HistoryBuilder::add(Results results) {
  const long long time = time_of(results);
  if (times_.empty() || time >= latest_time_) {
    latest_time_ = time;
    history_.latest = results;
  }
  times_.push_back(time);
  history_.runs.push_back(history_.rows.condense(std::move(results)));
}

History HistoryBuilder::finish(std::vector<std::string> unreadable) && {
  if (history_.runs.empty()) {
    throw InputError(unreadable.empty() ? "history needs results of benchmarks, but got only tests"
                                        : unreadable.front());
  }
  std::vector<std::size_t> order(times_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t run) { return std::pair(times_[run], run); });
  std::vector<Node> unsorted = std::exchange(history_.runs, {});
  for (const std::size_t run : order) history_.runs.push_back(std::move(unsorted[run]));
  for (std::size_t i = 1; i < order.size(); ++i) {
    refuse_runs_side_by_side(history_.runs[i - 1], history_.runs[i],
                             times_[order[i]] - times_[order[i - 1]]);
  }
  history_.unreadable = std::move(unreadable);
  return std::move(history_);
}

}  // namespace assay::report
