#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "input/context.hpp"
#include "input/older_formats.hpp"
#include "input/read_results.hpp"
#include "input/result_json.hpp"
#include "present/units.hpp"

// Results with made-up numbers.
namespace assay::report::made_up {

inline Row row(std::string name, const std::vector<double>& repetitions) {
  Row made;
  made.name = std::move(name);
  made.unit = Unit::bytes;
  made.rate = summarise(repetitions);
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
inline Results run(std::vector<Row> rows, Settings settings = {}) {
  settings.emplace("assay_format", "1");
  Results results{"run.json", context_of(std::move(settings)), std::move(rows)};
  add_missing_traits(results);
  return results;
}

/// A run on one of a fleet's hosts.
inline Results on_host(const std::string& host, std::vector<Row> rows, Settings settings = {}) {
  settings.insert(
      {{"host_name", host}, {"device", "H100"}, {"backend", "Cuda"}, {"driver", "580"}});
  return run(std::move(rows), std::move(settings));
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
             "seconds": 0.1, "message": "said so", "defects": [{}]}})",
        tests.size(), status, status == "known_defect" ? R"("deep-tiles")" : ""));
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

/// A triad of so many doubles, on a GPU with a peak of 1 TB/s and 50 MB of cache.
inline Results triad_at(double share, const std::string& host = "n1",
                        std::size_t size = 100'000'000) {
  const std::string entry = fmt::format(
      R"("name": "stream/triad/kokkos/double/{}", "real_time": {}, "time_unit": "s",
         "bytes_per_second": {}, "peak_fraction": {})",
      size, 24 * static_cast<double>(size) / (share * 1e12), share * 1e12, share);
  const std::string context =
      fmt::format(R"("assay_format": "1", "device_id": "0", "host_name": "{}",
      "peak_bytes_per_second": "1e12", "cache_bytes": "50000000")",
                  host);
  return parse_results(json({entry}, context), "run.json");
}

}  // namespace assay::report::made_up
