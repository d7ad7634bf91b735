#include "kokkos/support/visits.hpp"

#include <algorithm>
#include <numeric>

namespace assay::test {

void Visits::expect_each_once() const {
  const std::vector<int> counts = counts_.read();
  const auto last = counts.end() - 1;
  const auto wrong = std::find_if(counts.begin(), last, [](int count) { return count != 1; });
  if (wrong == last && *last == 0) return;
  std::string message = std::to_string(std::accumulate(counts.begin(), counts.end(), Index{0})) +
                        " calls, expected " + std::to_string(counts.size() - 1) +
                        ", one for each index";
  if (*last != 0) message += "; " + std::to_string(*last) + " were outside the range";
  if (wrong != last) {
    message += "; the index at position " + std::to_string(wrong - counts.begin()) + " had " +
               std::to_string(*wrong);
  }
  Case::fail(message);
}

}  // namespace assay::test
