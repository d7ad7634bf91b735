// Google Benchmark takes flags from variables such as BENCHMARK_FILTER. Those that a user has set
// for the real benchmarks must not steer the made-up runs of these tests.

#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdlib>
#include <string>
#include <vector>

namespace assay::bench {
namespace {

class WithoutUsersFlags : public testing::Environment {
  void SetUp() override {
    std::vector<std::string> settings;
    for (char** entry = environ; *entry != nullptr; ++entry) settings.emplace_back(*entry);
    for (const std::string& setting : settings) {
      if (setting.starts_with("BENCHMARK_")) unsetenv(setting.substr(0, setting.find('=')).c_str());
    }
  }
};

const auto* const without_users_flags = testing::AddGlobalTestEnvironment(new WithoutUsersFlags);

}  // namespace
}  // namespace assay::bench
