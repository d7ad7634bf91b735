#include "assay/testing/host_memory.hpp"

#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "assay/testing/proc_file.hpp"

namespace assay::suite {
namespace {

namespace fs = std::filesystem;

/// The tightest limit of a control group and its ancestors. A file that says "max" sets none.
double tightest_limit(const fs::path& mount, const fs::path& group, const char* file,
                      double limit) {
  for (fs::path folder = group.relative_path();; folder = folder.parent_path()) {
    if (double bytes = 0; std::ifstream(mount / folder / file) >> bytes)
      limit = std::min(limit, bytes);
    if (folder.empty()) return limit;
  }
}

}  // namespace

double host_available_bytes(const fs::path& root) {
  const std::string kibibytes = proc_field(root / "proc/meminfo", "MemAvailable");
  double bytes = kibibytes.empty() ? static_cast<double>(sysconf(_SC_PHYS_PAGES)) * getpagesize()
                                   : 1024 * std::stod(kibibytes);
  const fs::path mount = root / "sys/fs/cgroup";
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const fs::path group = line.substr(line.find(':', line.find(':') + 1) + 1);
    if (line.starts_with("0::")) {
      bytes = tightest_limit(mount, group, "memory.max", bytes);
    } else if (line.find(":memory:") != std::string::npos) {
      bytes = tightest_limit(mount / "memory", group, "memory.limit_in_bytes", bytes);
    }
  }
  return bytes;
}

}  // namespace assay::suite
