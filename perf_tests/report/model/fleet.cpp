#include "model/fleet.hpp"

#include <fmt/format.h>

#include <utility>

namespace assay::report {

std::string place_of(const Context& context) {
  const char* const within_host = context.contains(key::device_id) ? key::device_id : key::rank;
  return setting(context, key::host_name) + '\n' + setting(context, within_host);
}

// Threads, driver and the like are left out on purpose: a node that is set up differently must be
// held against the others, not be excused as a group of one.
std::string hardware_of(const Context& context) {
  if (context.contains(key::device)) {
    return fmt::format("{} ({})", setting(context, key::device), setting(context, key::backend));
  }
  if (context.contains("num_cpus")) return setting(context, "num_cpus") + " CPUs";
  return "Unknown hardware";
}

void FleetBuilder::add(Results results) {
  results.context.erase(key::kokkos_configuration);  // Kilobytes, which list a node's own devices.
  HardwareGroup& group = fleet_.groups[hardware_of(results.context)];
  group.nodes.push_back(group.rows.condense(std::move(results)));
}

void FleetBuilder::add(TestResults tests) {
  tests.context.erase(key::kokkos_configuration);
  tests.forget_uneventful_tests();
  const std::string place = place_of(tests.context);
  if (const auto earlier = tests_.find(place); earlier != tests_.end()) {
    earlier->second.merge(std::move(tests));
  } else {
    tests_.emplace(place, std::move(tests));
  }
}

Fleet FleetBuilder::finish(std::vector<std::string> unreadable) && {
  for (auto& [hardware, group] : fleet_.groups) {
    for (Node& node : group.nodes) {
      if (auto own = tests_.extract(place_of(node.context))) node.tests = std::move(own.mapped());
    }
  }
  for (auto& [place, tests] : tests_) {
    Node& node = fleet_.groups[hardware_of(tests.context)].nodes.emplace_back();
    node.source = tests.source;
    node.context = tests.context;
    node.tests = std::move(tests);
  }
  fleet_.unreadable = std::move(unreadable);
  return std::move(fleet_);
}

}  // namespace assay::report
