#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <type_traits>
#include <vector>

namespace assay::report {

/// Groups of items with equal keys. Groups and their items keep the order of `items`, which is the
/// order in which the benchmarks ran.
template <class Item, class KeyOf>
std::vector<std::vector<Item>> group_by(const std::vector<Item>& items, KeyOf key_of) {
  std::vector<std::vector<Item>> groups;
  std::map<std::decay_t<std::invoke_result_t<KeyOf, const Item&>>, std::size_t> positions;
  for (const Item& item : items) {
    const auto [position, is_new] = positions.try_emplace(std::invoke(key_of, item), groups.size());
    if (is_new) groups.emplace_back();
    groups[position->second].push_back(item);
  }
  return groups;
}

}  // namespace assay::report
