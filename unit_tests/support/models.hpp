#pragma once

// The orders of docs/library.md as plain scalar code, with its numbers. They share nothing with the
// library, so that a change to an order shows as a failure.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

namespace assay::test {

/// Through memory, so that no compiler fuses or reorders it.
template <class T>
T rounded(T value) {
  const volatile T stored = value;
  return stored;
}

template <class T>
T serial_model(const std::vector<T>& terms) {
  T sum = 0;
  for (const T term : terms) sum = rounded(sum + term);
  return sum;
}

template <class T>
T reproducible_model(const std::vector<T>& terms) {
  std::vector<T> sums;
  for (std::size_t first = 0; first < terms.size(); first += 1024) {
    std::vector<T> lanes(32);
    for (std::size_t k = first; k < std::min(first + 1024, terms.size()); ++k)
      lanes[k % 32] += terms[k];
    for (std::size_t half = 16; half > 0; half /= 2) {
      for (std::size_t j = 0; j < half; ++j) lanes[j] += lanes[j + half];
    }
    sums.push_back(lanes[0]);
  }
  while (sums.size() > 1) {
    std::vector<T> pairs;
    for (std::size_t i = 0; i < sums.size(); i += 2)
      pairs.push_back(i + 1 < sums.size() ? sums[i] + sums[i + 1] : sums[i]);
    sums = pairs;
  }
  return sums.empty() ? T{0} : sums[0];
}

template <class T>
std::vector<T> products(const std::vector<T>& a, const std::vector<T>& b) {
  std::vector<T> terms(a.size());
  for (std::size_t i = 0; i < a.size(); ++i) terms[i] = rounded(a[i] * b[i]);
  return terms;
}

/// The reproducible scan; exclusive if there is an `init`. No sum here is -0, so 0 is an identity.
template <class T>
std::vector<T> scan_model(const std::vector<T>& in, std::optional<T> init = {}) {
  const std::size_t run = sizeof(T) == 8 ? 17 : 35;
  const std::size_t lengths[] = {run * 32 * 8 * 32, run * 32 * 8, run * 32, run};
  T open[] = {init.value_or(0), 0, 0, 0, 0};  // Of batches, tiles, groups, runs and elements.
  std::vector<T> out;
  for (std::size_t i = 0; i < in.size(); ++i) {
    const T before = open[4];
    open[4] += in[i];
    out.push_back(open[0] + open[1] + open[2] + open[3] + (init ? before : open[4]));
    for (int level = 3; level >= 0 && (i + 1) % lengths[level] == 0; --level) {
      open[level] += open[level + 1];
      open[level + 1] = 0;
    }
  }
  return out;
}

}  // namespace assay::test
