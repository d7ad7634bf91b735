#include "support/driver/worker.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "support/driver/selection.hpp"
#include "support/property/settings.hpp"

namespace assay::test {
namespace {

std::string recorded(const testing::TestResult& result, std::string_view key) {
  for (int i = 0; i < result.test_property_count(); ++i) {
    if (result.GetTestProperty(i).key() == key) return result.GetTestProperty(i).value();
  }
  return "";
}

Event finished_event(const testing::TestResult& result) {
  std::string message;
  for (int i = 0; i < result.total_part_count(); ++i) {
    const testing::TestPartResult& part = result.GetTestPartResult(i);
    if (!part.passed()) message += (message.empty() ? "" : "\n") + std::string(part.message());
  }
  const std::string defects = recorded(result, defects_property);
  const TestStatus outcome = result.Failed()    ? TestStatus::failed
                             : result.Skipped() ? TestStatus::skipped
                             : defects.empty()  ? TestStatus::passed
                                                : TestStatus::known_defect;
  return {event_kind::finished, std::string(name_of(outcome)),
          std::to_string(result.elapsed_time()), message, defects};
}

class EventSender : public testing::EmptyTestEventListener {
 public:
  explicit EventSender(Send send) : send_(std::move(send)) {}

  /// The tests are chosen by now. A list of all that are left is too long for GoogleTest to print.
  void OnTestProgramStart(const testing::UnitTest& /*all*/) override {
    if (GTEST_FLAG_GET(filter).size() > 200) GTEST_FLAG_SET(filter, "*");
  }

  void OnTestIterationStart(const testing::UnitTest& /*all*/, int /*iteration*/) override {
    Event plan{event_kind::planned};
    for (const testing::TestInfo* test : registered_tests()) {
      if (test->should_run()) plan.push_back(full_name(*test));
    }
    send_(plan);
  }

  void OnTestStart(const testing::TestInfo& test) override {
    send_({event_kind::started, full_name(test), test.file(), std::to_string(test.line())});
  }

  void OnTestEnd(const testing::TestInfo& test) override {
    const std::string misuse = recorded(*test.result(), usage_error_property);
    if (!misuse.empty()) send_({event_kind::misused, misuse});
    send_(finished_event(*test.result()));
  }

  void OnTestSuiteEnd(const testing::TestSuite& suite) override {
    if (suite.ad_hoc_test_result().Failed()) send_(finished_event(suite.ad_hoc_test_result()));
  }

  void OnTestProgramEnd(const testing::UnitTest& all) override {
    if (all.ad_hoc_test_result().Failed()) send_(finished_event(all.ad_hoc_test_result()));
  }

 private:
  Send send_;
};

}  // namespace

void run_tests(StartKokkos start, std::vector<std::string> command_line, const Send& send) {
  std::vector<char*> argv;
  argv.reserve(command_line.size() + 1);
  for (std::string& word : command_line) argv.push_back(word.data());
  argv.push_back(nullptr);
  int argc = static_cast<int>(command_line.size());
  const StartedKokkos kokkos = start(argc, argv.data());
  if (std::ranges::count(command_line, "--kokkos-help") > 0) return;
  if (argc > 1) {
    send({event_kind::misused, "unknown flag '" + std::string(argv[1]) + "'; see --help"});
    return;
  }
  for (const auto& [key, value] : kokkos.context) send({event_kind::context, key, value});

  search_settings().before_program = [&send](const Examination& examination) {
    send({event_kind::program_started, examination.id, examination.backend,
          std::to_string(examination.kokkos_version)});
  };
  search_settings().after_program = [&send](const ProgramRun& run, bool spoils) {
    send({event_kind::program_ended, std::to_string(static_cast<int>(run.outcome)), run.text,
          spoils ? "spoiled" : ""});
  };

  auto& all = *testing::UnitTest::GetInstance();
  all.listeners().Append(new EventSender(send));
  [[maybe_unused]] const int already_told_in_events = RUN_ALL_TESTS();
  // A shard may be empty although the filter matches.
  if (all.test_to_run_count() == 0 &&
      std::ranges::none_of(registered_tests(), &testing::TestInfo::is_in_another_shard))
    send({event_kind::misused, "--gtest_filter matches no test; --gtest_list_tests lists them"});
  send({event_kind::done});
}

}  // namespace assay::test
