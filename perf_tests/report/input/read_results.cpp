#include "input/read_results.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

#include "input/benchmark_json.hpp"
#include "input/format_1.hpp"
#include "input/row_builder.hpp"
#include "model/peak.hpp"

namespace assay::report {
namespace {

void check_size(std::uintmax_t bytes) {
  if (bytes > max_file_bytes) {
    throw InputError(fmt::format("larger than the limit of {} MiB", max_file_bytes >> 20));
  }
}

void check_format(const Context& context) {
  const auto stated = context.find(key::format);
  if (stated == context.end()) return;
  if (stated->second == "1" || stated->second == format::current_format) return;
  throw InputError(
      fmt::format("result format {}, but Assay {} reads formats 1 to {}; use the assay_report "
                  "that came with the benchmarks",
                  stated->second, ASSAY_VERSION, format::current_format));
}

std::string read_text(const std::filesystem::path& file) {
  std::string text;
  std::error_code not_a_plain_file;
  const std::uintmax_t size = std::filesystem::file_size(file, not_a_plain_file);
  if (!not_a_plain_file) {
    check_size(size);
    text.reserve(size);
  }
  // In pieces, because a pipe states no size and may never end.
  std::ifstream stream(file, std::ios::binary);
  std::array<char, std::size_t{1} << 16> piece{};
  while (stream) {
    stream.read(piece.data(), std::ssize(piece));
    check_size(text.size() + static_cast<std::size_t>(stream.gcount()));
    text.append(piece.data(), static_cast<std::size_t>(stream.gcount()));
  }
  if (!stream.eof()) throw InputError(std::generic_category().message(errno));
  return text;
}

Results parse(std::string text, const std::string& source) {
  Results results{source, {}, {}};
  RowBuilder rows;
  parse_benchmark_json(
      std::move(text),
      [&](Context context) {
        check_format(context);
        results.context = std::move(context);
      },
      [&](const Entry& entry) { rows.add(entry); });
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
  }
  refute_impossible_rates(results);
  return results;
}

template <class Read>
Results naming_the_source(const std::string& source, const Read& read) {
  try {
    return parse(read(), source);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", source, error.what()));
  }
}

}  // namespace

Results parse_results(std::string_view text, const std::string& source) {
  return naming_the_source(source, [&] {
    check_size(text.size());
    return std::string(text);
  });
}

Results read_results(const std::filesystem::path& file) {
  return naming_the_source(file.string(), [&] { return read_text(file); });
}

}  // namespace assay::report
