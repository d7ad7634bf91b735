#include "input/many_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <future>
#include <set>

#include "assay/format/live_file.hpp"
#include "model/text.hpp"

namespace assay::report {
namespace {

namespace fs = std::filesystem;

// Enough to hide a network file system's latency, and few enough for a shared login node.
constexpr unsigned files_in_flight = 8;

/// Adds the folder's results to `found`, and returns whether it has any.
bool add_results_in(const fs::path& folder, Subfolders subfolders, ResultFiles& found) {
  std::set<fs::path> entries{fs::directory_iterator(folder), fs::directory_iterator()};
  std::erase_if(entries,
                [](const fs::path& entry) { return entry.filename().string().starts_with('.'); });
  bool has_any = false;
  std::error_code left_to_reading;
  for (const fs::path& entry : entries) {
    if (entry.extension() == ".json") {
      found.files.push_back(entry);
      has_any = true;
    } else if (subfolders == Subfolders::included &&
               fs::is_directory(fs::symlink_status(entry, left_to_reading))) {
      has_any |= add_results_in(entry, subfolders, found);
    }
  }
  if (!has_any) found.barren_folders.push_back(folder);
  return has_any;
}

std::string without_digits(std::string name) {
  std::erase_if(name, [](char c) { return c >= '0' && c <= '9'; });
  return name;
}

}  // namespace

std::vector<std::string> ResultFiles::nights_after(const fs::path& newest) const {
  const std::string last = fs::weakly_canonical(fs::absolute(newest).parent_path());
  std::vector<std::string> nights;
  for (const fs::path& folder : barren_folders) {
    const std::string name = fs::canonical(folder);
    std::error_code is_a_pipe;
    const bool is_later = without_digits(name) == without_digits(last)
                              ? with_padded_numbers(name) > with_padded_numbers(last)
                              : fs::is_empty(folder) && fs::last_write_time(folder) >=
                                                            fs::last_write_time(newest, is_a_pipe);
    if (is_later) nights.push_back(folder);
  }
  return nights;
}

ResultFiles find_result_files(const std::vector<std::string>& arguments, Subfolders subfolders) {
  ResultFiles found;
  // Reading a file says what is the matter with it, without stopping the others.
  std::error_code left_to_reading;
  for (const std::string& argument : arguments) {
    if (!fs::is_directory(argument, left_to_reading)) {
      found.files.emplace_back(argument);
    } else {
      add_results_in(argument, subfolders, found);
    }
  }
  if (!found.barren_folders.empty() && (subfolders == Subfolders::left_out || found.files.empty()))
    throw InputError(fmt::format("{}: holds no .json files", found.barren_folders.back().string()));
  std::set<fs::path> seen;
  std::erase_if(found.files, [&](const fs::path& file) {
    const fs::path identity = fs::canonical(file, left_to_reading);
    return !identity.empty() && !seen.insert(identity).second;
  });
  return found;
}

fs::path last_word_on(const fs::path& file) {
  std::error_code absent;
  const fs::path later =
      format::incomplete_beside(fs::is_symlink(file, absent) ? fs::canonical(file, absent) : file);
  return fs::exists(later, absent) ? later : file;
}

std::vector<std::string> read_each(const std::vector<fs::path>& files,
                                   const std::function<void(AnyResults)>& take) {
  std::vector<std::string> unreadable;
  std::deque<std::future<AnyResults>> pending;
  for (auto next = files.begin(); next != files.end() || !pending.empty(); pending.pop_front()) {
    for (; next != files.end() && pending.size() < files_in_flight; ++next) {
      pending.push_back(std::async(std::launch::async, read_any_results, last_word_on(*next)));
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
