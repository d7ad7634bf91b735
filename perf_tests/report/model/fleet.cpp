#include "model/fleet.hpp"

#include <fmt/core.h>

#include <utility>

namespace assay::report {
namespace {

// Threads, driver and the like are left out on purpose: a node that is set up differently must be
// held against the others, not be excused as a group of one.
std::string hardware_of(const Context& context) {
  if (context.contains(key::device)) {
    return fmt::format("{} ({})", setting(context, key::device), setting(context, key::backend));
  }
  if (context.contains("num_cpus")) return setting(context, "num_cpus") + " CPUs";
  return "Unknown hardware";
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

void Fleet::add(Results results) {
  HardwareGroup& group = groups[hardware_of(results.context)];
  Node& node = group.nodes.emplace_back();
  node.incomplete = results.incomplete();
  node.source = std::move(results.source);
  node.context = std::move(results.context);
  node.context.erase(key::kokkos_configuration);  // Kilobytes, which list each node's own devices.
  node.samples.reserve(results.rows.size());

  for (Row& row : results.rows) {
    if (row.state == RowState::skipped) continue;
    const auto [entry, is_new] = group.row_positions.try_emplace(row.name, group.row_names.size());
    if (is_new) {
      group.row_names.push_back(row.name);
      group.units.push_back(row.unit);
    }
    if (row.state == RowState::wrong) {
      node.errors.push_back({entry->second, std::move(row.message)});
    } else {
      group.units[entry->second] = row.unit;
      node.samples.push_back({entry->second, row.rate});
    }
  }
}

}  // namespace assay::report
