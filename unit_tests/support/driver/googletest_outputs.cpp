#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>

#include "assay/format/escape.hpp"
#include "assay/format/keys.hpp"
#include "support/driver/json_writer.hpp"
#include "support/driver/outputs.hpp"

namespace assay::test {
namespace {

using Tests = std::span<const TestRun>;

/// A run that was cut short gets a failing test that says so, lest its file read as a pass.
std::vector<TestRun> tests_to_report(const Ledger& ledger) {
  std::vector<TestRun> tests = ledger.tests;
  if (const auto& cause = ledger.incomplete ? ledger.incomplete : ledger.usage_error) {
    tests.emplace_back("Run.IsComplete").status = TestStatus::failed;
    tests.back().message = *cause;
  }
  return tests;
}

std::vector<Tests> suites_of(Tests tests) {
  std::vector<Tests> suites;
  for (std::size_t first = 0, end = 0; first < tests.size(); first = end) {
    while (end < tests.size() && tests[end].suite() == tests[first].suite()) ++end;
    suites.push_back(tests.subspan(first, end - first));
  }
  return suites;
}

struct Totals {
  explicit Totals(Tests tests) {
    for (const TestRun& test : tests) {
      failures += test.is_wrong() ? 1 : 0;
      skipped += test.status == TestStatus::skipped ? 1 : 0;
      seconds += test.seconds;
    }
  }

  int failures = 0;
  int skipped = 0;
  double seconds = 0;
};

std::string short_name(const TestRun& test) { return test.name.substr(test.suite().size() + 1); }

const char* result_word(const TestRun& test) {
  return test.status == TestStatus::skipped ? "skipped" : "completed";
}

std::string xml_attributes(std::string_view name, Tests tests, const Ledger& ledger) {
  const Totals totals(tests);
  return fmt::format(
      R"(name="{}" tests="{}" failures="{}" disabled="0" skipped="{}" errors="0" time="{:.3f}" )"
      R"(timestamp="{}")",
      format::escape_markup(name), tests.size(), totals.failures, totals.skipped, totals.seconds,
      ledger.context.at(format::key::date).substr(0, std::size("YYYY-MM-DDThh:mm:ss") - 1));
}

std::string xml_test(const TestRun& test) {
  std::string inside;
  if (test.is_wrong() || test.status == TestStatus::skipped) {
    inside = fmt::format(R"(<{0} message="{1}">{1}</{0}>)", test.is_wrong() ? "failure" : "skipped",
                         format::escape_markup(test.message));
  }
  if (!test.defects.empty()) {
    inside += fmt::format(R"(<properties><property name="known_defects" value="{}"/></properties>)",
                          fmt::join(test.defects, ","));
  }
  return fmt::format(R"(    <testcase name="{}" file="{}" line="{}" status="run" result="{}" )"
                     R"(time="{:.3f}" classname="{}">{}</testcase>)"
                     "\n",
                     format::escape_markup(short_name(test)), format::escape_markup(test.file),
                     test.line, result_word(test), test.seconds,
                     format::escape_markup(test.suite()), inside);
}

}  // namespace

std::string googletest_xml(const Ledger& ledger) {
  const std::vector<TestRun> tests = tests_to_report(ledger);
  std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites " +
                     xml_attributes("AllTests", tests, ledger) + ">\n";
  for (const Tests suite : suites_of(tests)) {
    text += "  <testsuite " + xml_attributes(suite.front().suite(), suite, ledger) + ">\n";
    for (const TestRun& test : suite) text += xml_test(test);
    text += "  </testsuite>\n";
  }
  return text + "</testsuites>\n";
}

std::string googletest_json(const Ledger& ledger) {
  const std::vector<TestRun> all = tests_to_report(ledger);
  JsonWriter json;
  const auto write_totals = [&](std::string_view name, Tests tests) {
    const Totals totals(tests);
    json.text("name", name);
    json.number("tests", static_cast<double>(tests.size()));
    json.number("failures", totals.failures);
    json.number("disabled", 0);
    json.number("errors", 0);
    json.text("timestamp", ledger.context.at(format::key::date));
    json.text("time", fmt::format("{:.3f}s", totals.seconds));
  };
  const auto write_test = [&](const TestRun& test) {
    json.text("name", short_name(test));
    json.text("file", test.file);
    json.number("line", test.line);
    json.text("status", "RUN");
    json.text("result", test.status == TestStatus::skipped ? "SKIPPED" : "COMPLETED");
    json.text("time", fmt::format("{:.3f}s", test.seconds));
    json.text("classname", test.suite());
    if (!test.defects.empty())
      json.text("known_defects", fmt::format("{}", fmt::join(test.defects, ",")));
    if (!test.is_wrong()) return;
    json.array("failures", std::array{test.message}, [&](const std::string& message) {
      json.object([&] {
        json.text("failure", message);
        json.text("type", "");
      });
    });
  };
  json.object([&] {
    write_totals("AllTests", all);
    json.array("testsuites", suites_of(all), [&](Tests suite) {
      json.object([&] {
        write_totals(suite.front().suite(), suite);
        json.array("testsuite", suite,
                   [&](const TestRun& test) { json.object([&] { write_test(test); }); });
      });
    });
  });
  return json.finished();
}

}  // namespace assay::test
