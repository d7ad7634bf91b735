#include "input/load_fleet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <future>
#include <set>

#include "input/read_results.hpp"

namespace assay::report {
namespace {

namespace fs = std::filesystem;

// Enough to hide a network file system's latency, and few enough for a shared login node.
constexpr unsigned files_in_flight = 8;

std::vector<fs::path> results_in(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::path& file = entry.path();
    if (file.extension() == ".json" && !file.filename().string().starts_with('.')) {
      files.push_back(file);
    }
  }
  if (files.empty()) throw InputError(fmt::format("{}: holds no .json files", folder.string()));
  std::ranges::sort(files);
  return files;
}

}  // namespace

std::vector<fs::path> find_result_files(const std::vector<std::string>& arguments) {
  std::vector<fs::path> files;
  std::set<fs::path> seen;
  // Reading a file says what is the matter with it, without stopping the others.
  std::error_code left_to_reading;
  for (const std::string& argument : arguments) {
    const bool is_folder = fs::is_directory(argument, left_to_reading);
    for (const fs::path& file :
         is_folder ? results_in(argument) : std::vector<fs::path>{argument}) {
      const fs::path identity = fs::canonical(file, left_to_reading);
      if (identity.empty() || seen.insert(identity).second) files.push_back(file);
    }
  }
  return files;
}

Fleet load_fleet(const std::vector<fs::path>& files) {
  Fleet fleet;
  std::deque<std::future<Results>> pending;
  for (auto next = files.begin(); next != files.end() || !pending.empty(); pending.pop_front()) {
    for (; next != files.end() && pending.size() < files_in_flight; ++next) {
      pending.push_back(std::async(std::launch::async, read_results, *next));
    }
    try {
      fleet.add(pending.front().get());
    } catch (const InputError& error) {
      fleet.unreadable.emplace_back(error.what());
    }
  }
  return fleet;
}

}  // namespace assay::report
