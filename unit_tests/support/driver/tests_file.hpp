#pragma once

#include <optional>

#include "assay/format/live_file.hpp"
#include "assay/format/result_file.hpp"
#include "support/driver/ledger.hpp"

namespace assay::test {

/// The result file of --assay_out_dir, to which each test is added as it finishes.
class TestsFile {
 public:
  /// Throws a UsageError if this rank's file exists, or could not be written.
  explicit TestsFile(const std::filesystem::path& folder);

  /// If that fails, it says so once, and leaves the file as it is until the end.
  void keep_up_with(const Ledger& ledger);

  void write_whole(const Ledger& ledger);

 private:
  format::ResultFile file_;
  std::optional<format::LiveFile> live_;
  /// How many of the ledger's tests and defects it has; nothing before it is written.
  std::optional<std::size_t> tests_;
  std::size_t defects_ = 0;
};

}  // namespace assay::test
