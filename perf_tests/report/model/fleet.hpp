#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/node.hpp"

namespace assay::report {

/// The nodes that ought to be equally fast.
struct HardwareGroup {
  RowTable rows;
  std::vector<Node> nodes;
};

struct Fleet {
  /// By the name of the hardware.
  std::map<std::string, HardwareGroup> groups;
  /// For each file that could not be read, its name and the cause.
  std::vector<std::string> unreadable;
};

/// The name of the group that a run belongs to.
std::string hardware_of(const Context& context);

/// Equal for the tests and the benchmarks of one node. They are separate job steps, in which one
/// GPU may get different ranks, so its bus id counts where there is one.
std::string place_of(const Context& context);

/// Takes result files in any order, and joins the tests of each node to its benchmarks.
class FleetBuilder {
 public:
  void add(Results results);
  void add(TestResults tests);

  Fleet finish(std::vector<std::string> unreadable = {}) &&;

 private:
  Fleet fleet_;
  /// By the place where they ran.
  std::map<std::string, TestResults> tests_;
};

}  // namespace assay::report
