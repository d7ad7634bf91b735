#include <gmock/gmock.h>

#include <iostream>
#include <optional>
#include <string_view>

#include "assay/testing/kokkos_session.hpp"

namespace {

constexpr const char* help =
    R"(Checks that Kokkos and Assay's library give right results on every backend that is on.
Usage: assay_unit_tests [--version] [GoogleTest's flags] [Kokkos's flags]

Examples:
  assay_unit_tests --gtest_list_tests
  assay_unit_tests --gtest_filter='*Scan*Cuda*'
  assay_unit_tests --gtest_filter='Kokkos*' --kokkos-device-id=1 --gtest_output=xml:node.xml

--gtest_help and --kokkos-help list their flags.

)";

int refuse(std::string_view cause) {
  std::cerr << "assay_unit_tests: " << cause << '\n';
  return assay::format::exit_usage;
}

}  // namespace

int main(int argc, char** argv) {
  bool asks_for_flags = false;
  for (int i = 1; i < argc; ++i) {
    const std::string_view flag = argv[i];
    if (flag == "--help" || flag == "-h" || flag == "--version") {
      const std::string usage = std::string(help) + assay::format::exit_status_help;
      std::cout << (flag == "--version" ? "assay_unit_tests " ASSAY_VERSION : usage) << '\n';
      return assay::format::exit_ok;
    }
    asks_for_flags = asks_for_flags || flag == "--gtest_help" || flag == "--kokkos-help";
  }
  // A forked child would inherit Kokkos without its threads.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  testing::InitGoogleMock(&argc, argv);

  std::optional<assay::suite::KokkosSession> kokkos;
  if (!GTEST_FLAG_GET(list_tests)) kokkos.emplace("assay_unit_tests", argc, argv);
  if (asks_for_flags) return assay::format::exit_ok;
  if (kokkos && argc > 1) return refuse("unknown flag '" + std::string(argv[1]) + "'; see --help");

  const int status = RUN_ALL_TESTS();
  // A shard may be empty although the filter matches.
  if (testing::UnitTest::GetInstance()->test_to_run_count() == 0 &&
      std::getenv("GTEST_TOTAL_SHARDS") == nullptr) {
    return refuse("--gtest_filter matches no test; --gtest_list_tests lists them");
  }
  return status;
}
