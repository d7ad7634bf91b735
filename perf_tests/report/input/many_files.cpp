#include "input/many_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <future>
#include <set>

namespace assay::report {
namespace {

namespace fs = std::filesystem;

// Enough to hide a network file system's latency, and few enough for a shared login node.
constexpr unsigned files_in_flight = 8;

std::vector<fs::path> results_in(const fs::path& folder, Subfolders subfolders) {
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    const bool is_hidden = entry->path().filename().string().starts_with('.');
    if (is_hidden || subfolders == Subfolders::left_out) entry.disable_recursion_pending();
    if (!is_hidden && entry->path().extension() == ".json") files.push_back(entry->path());
  }
  if (files.empty()) throw InputError(fmt::format("{}: holds no .json files", folder.string()));
  std::ranges::sort(files);
  return files;
}

}  // namespace

std::vector<fs::path> find_result_files(const std::vector<std::string>& arguments,
                                        Subfolders subfolders) {
  std::vector<fs::path> files;
  std::set<fs::path> seen;
  // Reading a file says what is the matter with it, without stopping the others.
  std::error_code left_to_reading;
  for (const std::string& argument : arguments) {
    const bool is_folder = fs::is_directory(argument, left_to_reading);
    for (const fs::path& file :
         is_folder ? results_in(argument, subfolders) : std::vector<fs::path>{argument}) {
      const fs::path identity = fs::canonical(file, left_to_reading);
      if (identity.empty() || seen.insert(identity).second) files.push_back(file);
    }
  }
  return files;
}

std::vector<std::string> read_each(const std::vector<fs::path>& files,
                                   const std::function<void(AnyResults)>& take) {
  std::vector<std::string> unreadable;
  std::deque<std::future<AnyResults>> pending;
  for (auto next = files.begin(); next != files.end() || !pending.empty(); pending.pop_front()) {
    for (; next != files.end() && pending.size() < files_in_flight; ++next) {
      pending.push_back(std::async(std::launch::async, read_any_results, *next));
    }
    try {
      take(pending.front().get());
    } catch (const InputError& error) {
      unreadable.emplace_back(error.what());
    }
  }
  return unreadable;
}

}  // namespace assay::report
