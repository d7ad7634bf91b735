#pragma once

#include <map>
#include <tuple>

namespace assay::bench {

/// `compute(arguments...)`, which is called only once for the same arguments. An operation's data
/// is built anew for every repetition, but what the host expects of it stays the same.
/// `compute` must be a lambda that captures nothing.
template <class Compute, class... Arguments>
const auto& remembered(const Compute& compute, Arguments... arguments) {
  static std::map<std::tuple<Arguments...>, decltype(compute(arguments...))> results;
  const std::tuple<Arguments...> key(arguments...);
  if (!results.contains(key)) results.emplace(key, compute(arguments...));
  return results.at(key);
}

}  // namespace assay::bench
