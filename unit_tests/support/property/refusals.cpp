#include "support/property/refusals.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace assay::test {
namespace {

using Phrases = std::vector<std::string_view>;

Phrases operator+(Phrases first, const Phrases& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// Each phrase is part of a message in the source of Kokkos 4.3 to 5.2, for CUDA, HIP or any
/// backend.
const std::map<std::string_view, Phrases>& phrases_by_inputs() {
  // A debug build of Kokkos checks a block before the launch, and CUDA's answer after it.
  static const Phrases block{"could not find a valid execution configuration",
                             "could not find a valid tile size", "Asserted condition `block.",
                             "cudaGetLastError() error( cudaErrorInvalidValue)",
                             "cudaGetLastError() error( cudaErrorInvalidConfiguration)"};
  static const Phrases tile{"MDRange tile dims exceed", "tile dimensions"};
  static const Phrases memory{"shared memory request is too large", "insufficient shared memory",
                              "requested too much L0 scratch memory", "bad team size",
                              "requested too large team size"};
  static const std::map<std::string_view, Phrases> phrases{
      {"tiles beyond a block", tile + block},
      {"tiles beyond the launch bounds", tile + block},
      {"launch bounds below a block", block + memory},
      {"arrays of results beyond shared memory", block + memory},
      {"launches inside an OpenMP region",
       {"Nested parallelism requires the maximum active levels"}}};
  return phrases;
}

}  // namespace

bool is_refusal_of(std::string_view inputs, std::string_view message) {
  const auto entry = phrases_by_inputs().find(inputs);
  if (entry == phrases_by_inputs().end())
    throw std::logic_error("The table of refusals has no '" + std::string(inputs) + "'.");
  return std::ranges::any_of(entry->second, [&](std::string_view phrase) {
    return message.find(phrase) != std::string_view::npos;
  });
}

bool is_any_refusal(std::string_view message) {
  return std::ranges::any_of(
      phrases_by_inputs(), [&](const auto& entry) { return is_refusal_of(entry.first, message); });
}

}  // namespace assay::test
