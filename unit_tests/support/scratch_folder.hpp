#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <string>

namespace assay::test {

/// A folder for one test, which is skipped if there can be none: that makes no result wrong. A
/// death test's child finds its parent's folder in the environment.
class ScratchFolder {
 public:
  ScratchFolder() {
    if (const char* inherited = std::getenv(variable)) {
      path_ = inherited;
    } else {
      std::string name = testing::TempDir() + "assay-XXXXXX";
      if (mkdtemp(name.data()) == nullptr) skip_the_test(std::strerror(errno));
      path_ = name;
      setenv(variable, name.c_str(), 1);
    }
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    unsetenv(variable);
    std::filesystem::remove_all(path_);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  void write(const std::filesystem::path& file, const std::string& text) const {
    std::filesystem::create_directories((path_ / file).parent_path());
    std::ofstream(path_ / file) << text;
  }

 private:
  [[noreturn]] static void skip_the_test(const char* cause) {
    [&] { GTEST_SKIP() << "it needs a folder in " << testing::TempDir() << ": " << cause; }();
    // GoogleTest takes this exception to mean that the outcome has been reported.
    throw testing::AssertionException({testing::TestPartResult::kSkip, __FILE__, __LINE__, cause});
  }

  static constexpr const char* variable = "ASSAY_TEST_FOLDER";
  std::filesystem::path path_;
};

}  // namespace assay::test
