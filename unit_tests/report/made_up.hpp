#pragma once

#include <fmt/format.h>

#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "input/format_1.hpp"
#include "input/read_results.hpp"
#include "input/result_json.hpp"
#include "render/writers.hpp"

// Results with made-up numbers.
namespace assay::report::made_up {

inline Row row(std::string name, std::vector<double> repetitions) {
  Row made;
  made.name = std::move(name);
  made.unit = Unit::bytes;
  made.rate = summarise(std::move(repetitions));
  return made;
}

/// Five repetitions that agree.
inline Row steady(std::string name, double rate) {
  return row(std::move(name), std::vector(5, rate));
}

inline Row unmeasured(std::string name, RowState state, std::string message) {
  Row made;
  made.name = std::move(name);
  made.state = state;
  made.message = std::move(message);
  return made;
}

inline Row wrong(std::string name, std::string message = "index 7 is 1, expected 2") {
  return unmeasured(std::move(name), RowState::wrong, std::move(message));
}

/// The rows get the traits that their names have in result format 1.
inline Results run(std::vector<Row> rows, Context context = {}) {
  context.emplace("assay_format", "1");
  Results results{"run.json", std::move(context), std::move(rows)};
  add_format_1_traits(results);
  return results;
}

/// A result file's text, from the members of each entry.
inline std::string json(const std::vector<std::string>& entries, std::string_view context = "") {
  std::string list;
  for (const std::string& entry : entries) list += (list.empty() ? "{" : ",\n{") + entry + "}";
  return fmt::format("{{\n\"context\": {{{}}},\n\"benchmarks\": [\n{}\n]\n}}\n", context, list);
}

inline std::string labelled(std::string_view name, std::string_view label, double rate,
                            std::string_view counter = "bytes_per_second") {
  return fmt::format(R"("name": "{}", "label": "{}", "{}": {})", name, label, counter, rate);
}

inline Results in_format_2(const std::vector<std::string>& entries) {
  return parse_results(json(entries, R"("assay_format": "2")"), "run.json");
}

/// Read from a file that has a test for each status. `more_context` starts with a comma.
inline TestResults tests_of(const std::string& host, const std::vector<std::string>& statuses,
                            std::string_view more_context = "") {
  std::vector<std::string> tests;
  std::string defects;
  for (const std::string& status : statuses) {
    tests.push_back(fmt::format(
        R"({{"name": "KokkosRange/Cuda.Test{}", "area": "Range", "backend": "Cuda", "status": "{}",
             "seconds": 0.1, "message": "said so", "defects": ["deep-tiles"]}})",
        tests.size(), status));
    if (status != "known_defect") continue;
    defects = R"({"id": "deep-tiles", "backend": "Cuda", "summary": "Indices are lost.",
                  "avoid": "keep tiles under 64", "upstream": "kokkos#8239"})";
  }
  const std::string text = fmt::format(
      R"({{"tests": [{}], "known_defects": [{}], "context": {{"assay_format": "2",
           "host_name": "{}", "device": "H100", "backend": "Cuda"{}}}}})",
      joined(tests, ","), defects, host, more_context);
  return std::get<TestResults>(parse_any_results(text, host + ".tests.json"));
}

/// What a terminal shows, with each run of spaces as one.
inline std::string printed(const Report& report) {
  std::ostringstream out;
  write_terminal(report, out);
  std::string text;
  for (const char c : out.str()) {
    if (c != ' ' || !text.ends_with(' ')) text += c;
  }
  return text;
}

}  // namespace assay::report::made_up
