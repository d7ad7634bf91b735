#pragma once

// Tells a result that a build gets wrong from one that a machine does.

#include <map>
#include <set>
#include <vector>

#include "judge/finding.hpp"
#include "judge/rules.hpp"

namespace assay::report {

/// Whether `after` ran on the same machine as `before`, but with another Kokkos or toolchain.
bool is_an_upgrade(const Node& before, const Node& after);

/// A wrong result is the build's if most nodes with that build have it, and it either came with an
/// upgrade or is on several hosts.
class Blame {
 public:
  /// Takes all the runs of one node. Those of each kind have the oldest first.
  void add_node(const std::vector<const Node*>& runs, const Rules& rules);

  [[nodiscard]] bool is_the_builds(const Finding& wrong) const;

 private:
  struct Fault {
    std::set<std::size_t> nodes;
    std::set<std::string_view> hosts;
    bool came_with_an_upgrade = false;
  };
  struct Build {
    std::set<std::size_t> nodes;
    std::map<std::string_view, Fault> faults;
  };

  std::map<std::string, Build> builds_;
  std::size_t nodes_ = 0;
};

}  // namespace assay::report
