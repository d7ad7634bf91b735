#pragma once

#include <cstdio>
#include <filesystem>
#include <string_view>

namespace assay::format {

/// A hidden file that is filled and then renamed, so that no reader ever sees a part of it. One
/// that was not filled is removed. Failures are UsageErrors that name the destination and the
/// cause.
class Draft {
 public:
  /// Makes the file ".<name>.<tag>" beside `destination`, unless that exists: see `is_ours`.
  Draft(std::filesystem::path destination, std::string_view tag);

  /// The same with a tag that no other process has, on this host or another.
  explicit Draft(const std::filesystem::path& destination);

  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  /// False if another process has a draft of this name, which must then be left alone.
  [[nodiscard]] bool is_ours() const { return is_ours_; }

  /// Puts `text` in the destination's place, with the permissions of any file that was there.
  void publish(std::string_view text);

  /// Throws now if a draft of `destination` could not be written, as on a full disk.
  static void rehearse(const std::filesystem::path& destination);

 private:
  void fill(std::string_view text);

  std::filesystem::path destination_;
  std::filesystem::path path_;
  std::FILE* file_;
  bool is_ours_;
  bool is_published_ = false;
};

/// Throws the UsageError for a `file` that could not be written. `cause` is a value of errno.
[[noreturn]] void cannot_write(const std::filesystem::path& file, int cause);

}  // namespace assay::format
