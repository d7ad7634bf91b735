#pragma once

#include <filesystem>
#include <string_view>

#include "assay/format/named_file.hpp"

namespace assay::bench {

/// The file of --benchmark_out. One run has it at a time, and only a whole result replaces an
/// earlier one. Until then, the run's rows lie beside it, where the report finds them.
class OutFile {
 public:
  /// Throws a UsageError if the file could not be written, or another run has it.
  OutFile(const std::filesystem::path& path, bool is_json);
  OutFile(const OutFile&) = delete;
  OutFile& operator=(const OutFile&) = delete;
  ~OutFile();

  [[nodiscard]] const std::filesystem::path& path() const { return file_.path(); }
  /// Where the rows of an unfinished run go. It is empty for a pipe or a device.
  [[nodiscard]] const std::filesystem::path& meanwhile() const { return meanwhile_; }
  [[nodiscard]] bool holds_an_earlier_result() const { return holds_an_earlier_result_; }

  /// Writes the file itself, and removes what lay beside it.
  void write(std::string_view text) const;

 private:
  void lock();

  format::NamedFile file_;
  std::filesystem::path meanwhile_;
  bool holds_an_earlier_result_ = false;
  std::filesystem::path lock_path_;
  int lock_ = -1;
};

}  // namespace assay::bench
