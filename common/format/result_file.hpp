#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace assay::format {

/// A file that appears whole or not at all, and never takes another run's place.
class ResultFile {
 public:
  /// Makes the folder. Throws a UsageError, before any work is spent, if `folder`/`stem`.json
  /// exists or could not be written.
  ResultFile(const std::filesystem::path& folder, const std::string& stem);

  /// Returns the file's path, which gets a number if another run has taken the name meanwhile. A
  /// later call replaces what the first has written.
  std::filesystem::path write(std::string_view text);

 private:
  std::filesystem::path folder_;
  std::string stem_;
  std::filesystem::path own_;
};

}  // namespace assay::format
