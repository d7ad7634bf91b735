#pragma once

#include <filesystem>

#include "support/driver/ledger.hpp"

namespace assay::test {

/// The file that --gtest_output asks for.
class GoogletestFile {
 public:
  /// Takes "xml" or "json", alone or with ":file" or ":folder/", as GoogleTest does. Empties the
  /// file, so that no earlier pass stays in it. Throws a UsageError if it can't be written.
  GoogletestFile(const std::string& flag, const std::filesystem::path& program);

  void write(const Ledger& ledger) const;

 private:
  void store(const std::string& text) const;

  std::string format_;
  std::filesystem::path path_;
};

}  // namespace assay::test
