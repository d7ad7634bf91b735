#include "input/read_results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "input/format_1.hpp"
#include "input/result_json.hpp"
#include "input/row_builder.hpp"
#include "input/text_file.hpp"
#include "model/peak.hpp"
#include "model/triad.hpp"

namespace assay::report {
namespace {

void check_format(const Context& context) {
  const auto stated = context.find(key::format);
  if (stated == context.end()) return;
  if (stated->second == "1" || stated->second == format::current_format) return;
  throw InputError(
      fmt::format("result format {}, but Assay {} reads formats 1 to {}; use the assay_report "
                  "that came with the benchmarks",
                  stated->second, ASSAY_VERSION, format::current_format));
}

Results make_results(RowBuilder rows, Context context) {
  Results results{"", std::move(context), {}};
  const bool is_format_1 = setting(results.context, key::format) == "1";
  // Another project's labels may hold any text.
  const bool has_traits = results.from_assay() && !is_format_1;
  results.rows = std::move(rows).finish(has_traits ? Labels::hold_traits : Labels::are_ignored);
  if (results.rows.empty() && !results.incomplete()) throw InputError("holds no benchmark rows");
  if (is_format_1) add_format_1_traits(results);
  if (results.from_gpu()) {
    for (Row& row : results.rows) {
      row.rate.drift = std::max(row.rate.drift, launch_drift(row.seconds));
    }
  } else if (results.from_assay() && number_setting(results.context, key::threads) > 1) {
    for (Row& row : results.rows) row.rate.stall = thread_stall(row.seconds);
  }
  hold_against_peak(results);
  hold_against_triad(results);
  return results;
}

AnyResults parse(std::string text) {
  Context context;
  RowBuilder rows;
  const std::optional<TestEntries> tests = parse_result_json(
      text,
      [&](Context stated) {
        check_format(stated);
        context = std::move(stated);
      },
      [&](const Entry& entry) { rows.add(entry); });
  if (tests) return make_test_results(*tests, std::move(context));
  return make_results(std::move(rows), std::move(context));
}

template <class Read>
AnyResults naming_the_source(const std::string& source, const Read& read) {
  try {
    AnyResults results = parse(read());
    std::visit([&](auto& kind) { kind.source = source; }, results);
    return results;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", source, error.what()));
  }
}

Results only_benchmarks(AnyResults results) {
  if (const auto* tests = std::get_if<TestResults>(&results)) {
    throw InputError(tests->source + ": holds tests, which have no rates to compare");
  }
  return std::get<Results>(std::move(results));
}

}  // namespace

AnyResults parse_any_results(std::string_view text, const std::string& source) {
  return naming_the_source(source, [&] {
    check_size(text.size(), max_file_bytes);
    return std::string(text);
  });
}

AnyResults read_any_results(const std::filesystem::path& file) {
  return naming_the_source(file.string(), [&] { return read_text(file, max_file_bytes); });
}

Results parse_results(std::string_view text, const std::string& source) {
  return only_benchmarks(parse_any_results(text, source));
}

Results read_results(const std::filesystem::path& file) {
  return only_benchmarks(read_any_results(file));
}

}  // namespace assay::report
