#include "assay/testing/host_memory.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "assay/testing/proc_file.hpp"

namespace assay::suite {
namespace {

namespace fs = std::filesystem;

/// The files of one version of control groups.
struct Controller {
  const char* limit_file;
  /// The lines of memory.stat that count what can't be given back, as cached files can.
  const char* anonymous;
  const char* shared;
};
constexpr Controller version_1{"memory.limit_in_bytes", "total_rss ", "total_shmem "};
constexpr Controller version_2{"memory.max", "anon ", "shmem "};

double bytes_in_use(const fs::path& group, const Controller& controller) {
  const auto count = [&](const char* key) {
    return std::strtod(proc_field(group / "memory.stat", key).c_str(), nullptr);
  };
  return count(controller.anonymous) + count(controller.shared);
}

/// The least room in a control group and its ancestors. A limit of "max" is none.
double least_room(const fs::path& mount, const fs::path& group, const Controller& controller,
                  double room) {
  for (fs::path folder = group.relative_path();; folder = folder.parent_path()) {
    if (double limit = 0; std::ifstream(mount / folder / controller.limit_file) >> limit) {
      room = std::min(room, std::max(0.0, limit - bytes_in_use(mount / folder, controller)));
    }
    if (folder.empty()) return room;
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
      bytes = least_room(mount, group, version_2, bytes);
    } else if (line.find(":memory:") != std::string::npos) {
      bytes = least_room(mount / "memory", group, version_1, bytes);
    }
  }
  return bytes;
}

}  // namespace assay::suite
