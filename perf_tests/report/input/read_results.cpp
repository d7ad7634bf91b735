#include "input/read_results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "input/context.hpp"
#include "input/older_formats.hpp"
#include "input/result_json.hpp"
#include "input/row_builder.hpp"
#include "input/text_file.hpp"
#include "model/triad.hpp"

namespace assay::report {
namespace {

Results make_results(RowBuilder rows, Context context) {
  Results results{"", std::move(context), {}};
  const int format = results.context.format;
  // Another project's labels may hold any text.
  results.rows = std::move(rows).finish(format > 1 ? Labels::hold_traits : Labels::are_ignored);
  if (results.rows.empty() && results.context.incomplete.empty())
    throw InputError("holds no benchmark rows");
  if (format == 1 || format == 2) add_missing_traits(results);
  // The share is taken from the rate that is judged, so that the two cannot disagree.
  const double peak = results.context.peak_bytes_per_second;
  for (Row& row : results.rows) {
    if (row.peak_fraction && peak > 0) row.peak_fraction = row.rate.median / peak;
  }
  hold_against_triad(results);
  return results;
}

AnyResults parse(std::string text) {
  Context context;
  RowBuilder rows;
  const std::optional<TestEntries> tests = parse_result_json(
      text, [&](Settings stated) { context = context_of(std::move(stated)); },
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
  return std::get<Results>(parse_any_results(text, source));
}

}  // namespace assay::report
