#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace assay::format {

/// The result file of a run that is still going. However the process ends, SIGKILL included, the
/// file is valid JSON that holds what had finished, is marked incomplete and names what was
/// running.
///
/// Writing it anew for every entry would cost the square of their number. So it has blank room,
/// into which an entry goes with one write inside one page. Linux does such a write whole or not at
/// all.
class LiveFile {
 public:
  /// Puts a text in the file's place in one step, and returns the file's path.
  using Publish = std::function<std::filesystem::path(std::string_view)>;

  explicit LiveFile(Publish publish) : publish_(std::move(publish)) {}
  LiveFile(const LiveFile&) = delete;
  LiveFile& operator=(const LiveFile&) = delete;
  ~LiveFile();

  // Each of these throws a UsageError that names the file and the cause.

  /// `json` is a result whose first member is its context, and whose last is its list of entries.
  /// The context also gets `more_context`.
  void rewrite(std::string_view json, const std::map<std::string, std::string>& more_context = {});

  /// Adds a JSON object to that list. Returns false if it has no room; `rewrite` makes more.
  [[nodiscard]] bool append(std::string_view entry);

  /// Says what is running from now on.
  void note(std::string_view running);

 private:
  void write_at(std::size_t offset, std::string_view text) const;
  [[nodiscard]] std::string note_field() const;

  Publish publish_;
  std::filesystem::path path_;
  int descriptor_ = -1;
  std::string why_incomplete_ = "the run ended while it was starting";
  std::size_t note_offset_ = 0;
  std::size_t room_begin_ = 0;
  std::size_t room_end_ = 0;
  bool has_entries_ = false;
};

/// Where a run keeps its rows while `file` still holds the result of an earlier one. It is gone
/// when the run has ended. So where it exists, `file` is not the last word.
inline std::filesystem::path incomplete_beside(std::filesystem::path file) {
  return file += ".incomplete";
}

}  // namespace assay::format
