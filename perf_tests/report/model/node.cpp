#include "model/node.hpp"

#include <utility>

#include "model/peak.hpp"

namespace assay::report {
namespace {

std::size_t fingerprint_of(const Results& results) {
  std::size_t hash = 0;
  const auto mix = [&]<class T>(const T& value) {
    hash = hash * 1'000'003 + std::hash<T>()(value);
  };
  for (const auto& entry : results.context) mix(entry.second);
  for (const Row& row : results.rows) mix(row.rate.median);
  return hash;
}

}  // namespace

std::string Node::host() const {
  const std::string name = setting(context, key::host_name);
  return name.empty() ? source : name;
}

std::string Node::label() const {
  std::string text = host();
  if (context.contains(key::rank)) text += " rank " + setting(context, key::rank);
  if (context.contains(key::device_id)) text += " GPU " + setting(context, key::device_id);
  return text;
}

Node RowTable::condense(Results results) {
  Node node;
  node.has_benchmarks = true;
  node.warnings = run_warnings(results);
  node.fingerprint = fingerprint_of(results);
  node.source = std::move(results.source);
  node.context = std::move(results.context);
  node.samples.reserve(results.rows.size());
  for (Row& row : results.rows) {
    const auto [entry, is_new] = positions_.try_emplace(row.name, kinds_.size());
    const std::size_t position = entry->second;
    if (is_new) kinds_.push_back({row.name, row.unit});
    kinds_[position].measures_neighbours |= row.measures_neighbours;
    if (row.state == RowState::measured) {
      kinds_[position].unit = row.unit;
      node.samples.push_back({position, std::move(row.rate), row.peak_fraction});
    } else {
      (row.state == RowState::wrong ? node.errors : node.skipped)
          .push_back({position, std::move(row.message)});
    }
  }
  return node;
}

std::optional<std::size_t> RowTable::position_of(const std::string& name) const {
  const auto found = positions_.find(name);
  return found == positions_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace assay::report
