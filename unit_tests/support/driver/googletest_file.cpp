#include "support/driver/googletest_file.hpp"

#include <fmt/format.h>

#include <cstring>
#include <fstream>

#include "assay/format/exit_status.hpp"
#include "support/driver/outputs.hpp"

namespace assay::test {

GoogletestFile::GoogletestFile(const std::string& flag, const std::filesystem::path& program)
    : format_(flag.substr(0, flag.find(':'))) {
  if (format_ != "xml" && format_ != "json")
    throw format::UsageError("--gtest_output: '" + format_ + "' is neither xml nor json");
  path_ =
      std::filesystem::absolute(flag.size() > format_.size() + 1 ? flag.substr(format_.size() + 1)
                                : flag == format_                ? "test_detail." + format_
                                                                 : "./");
  std::error_code shows_when_the_file_is_opened;
  std::filesystem::create_directories(path_.parent_path(), shows_when_the_file_is_opened);
  const std::filesystem::path folder = path_.has_filename() ? "" : path_;
  for (int number = 0; !folder.empty() && (number == 0 || std::filesystem::exists(path_));
       ++number) {
    path_ = folder / fmt::format("{}{}.{}", program.filename().string(),
                                 number == 0 ? "" : fmt::format("_{}", number), format_);
  }
  store("");
}

void GoogletestFile::write(const Ledger& ledger) const {
  store(format_ == "xml" ? googletest_xml(ledger) : googletest_json(ledger));
}

void GoogletestFile::store(const std::string& text) const {
  std::ofstream file(path_);
  file << text;
  file.close();
  if (!file) {
    throw format::UsageError(
        fmt::format("--gtest_output: cannot write {}: {}", path_.string(), std::strerror(errno)));
  }
}

}  // namespace assay::test
