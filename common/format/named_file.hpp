#pragma once

#include <filesystem>
#include <string_view>

namespace assay::format {

/// A file that the user has named, and that may exist. At every moment it is either what it was or
/// all of the new text. A pipe, a device or a descriptor, such as /dev/stdout, is appended to.
class NamedFile {
 public:
  /// Changes nothing. Throws a UsageError, before any work is spent, if it could not be written.
  explicit NamedFile(std::filesystem::path path);

  /// Throws a UsageError with the cause, such as a full disk.
  void write(std::string_view text) const;

  /// The file itself, at the end of any links.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] bool is_stream() const { return is_stream_; }

 private:
  std::filesystem::path path_;
  bool is_stream_ = false;
};

}  // namespace assay::format
