#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "input/read_results.hpp"

namespace assay::report {

enum class Subfolders : std::uint8_t { left_out, included };

struct ResultFiles {
  std::vector<std::filesystem::path> files;
  /// Those that hold no result, if subfolders are included.
  std::vector<std::filesystem::path> barren_folders;

  /// The barren folders that are of later nights than the result `newest`. Such a folder is named
  /// like that one's but with higher numbers, or else is empty and newer.
  [[nodiscard]] std::vector<std::string> nights_after(const std::filesystem::path& newest) const;
};

/// The files that are named, and the visible *.json files in the folders that are, each once.
/// Throws an InputError if there are none or, without subfolders, for any folder that holds none.
ResultFiles find_result_files(const std::vector<std::string>& arguments,
                              Subfolders subfolders = Subfolders::left_out);

/// `file`, unless a later run that was to replace it did not finish; then what that run left.
std::filesystem::path last_word_on(const std::filesystem::path& file);

/// Reads the last word on each file on several threads, and hands them to `take` on this one, in
/// order. Returns the message of each InputError that reading or taking a file threw.
std::vector<std::string> read_each(const std::vector<std::filesystem::path>& files,
                                   const std::function<void(AnyResults)>& take);

}  // namespace assay::report
