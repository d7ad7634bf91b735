#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>

namespace assay::test {

/// A folder for one test. A death test's child finds its parent's in the environment.
class ScratchFolder {
 public:
  ScratchFolder() {
    if (const char* inherited = std::getenv(variable)) {
      path_ = inherited;
    } else {
      std::string name = testing::TempDir() + "assay-XXXXXX";
      path_ =
          mkdtemp(name.data()) != nullptr ? name : throw std::runtime_error("cannot make " + name);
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
  static constexpr const char* variable = "ASSAY_TEST_FOLDER";
  std::filesystem::path path_;
};

}  // namespace assay::test
