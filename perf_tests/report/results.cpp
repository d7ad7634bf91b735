#include "report/results.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

#include "report/input/benchmark_json.hpp"
#include "report/input/row_builder.hpp"
#include "report/row_name.hpp"

namespace assay::report {
namespace {

constexpr std::string_view known_format = "1";

void check_size(std::uintmax_t bytes) {
  if (bytes > max_file_bytes) {
    throw InputError(fmt::format("larger than the limit of {} MiB", max_file_bytes >> 20));
  }
}

void check_format(const Context& context) {
  const auto format = context.find("assay_format");
  if (format == context.end() || format->second == known_format) return;
  throw InputError(
      fmt::format("result format {}, but Assay {} reads format {}; use the assay_report "
                  "that came with the benchmarks",
                  format->second, ASSAY_VERSION, known_format));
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
  results.rows = std::move(rows).finish();
  if (results.rows.empty() && !results.incomplete()) throw InputError("holds no benchmark rows");
  if (results.from_gpu()) {
    for (Row& row : results.rows) row.rate.drift = gpu_drift(operation_of(row.name), row.seconds);
  }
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

std::string setting(const Context& context, std::string_view key) {
  const auto found = context.find(key);
  return found == context.end() ? std::string() : found->second;
}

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
