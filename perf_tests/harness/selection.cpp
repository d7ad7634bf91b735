#include "harness/selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "assay/format/row_name.hpp"
#include "judge/thresholds.hpp"

namespace assay::bench {
namespace {

/// As Google Benchmark reads it: a POSIX extended expression, negated by a leading minus.
void apply_filter(Rows& rows, const std::string& filter) {
  const bool negated = filter.starts_with('-');
  try {
    const std::regex pattern(filter.substr(negated ? 1 : 0), std::regex::extended);
    std::erase_if(rows,
                  [&](const Row& row) { return std::regex_search(row.name, pattern) == negated; });
  } catch (const std::regex_error& error) {
    throw UsageError(
        fmt::format("--benchmark_filter='{}' is no regular expression: {}", filter, error.what()));
  }
  if (rows.empty()) {
    throw UsageError(fmt::format(
        "--benchmark_filter='{}' matches no row; --assay_all --benchmark_list_tests lists them",
        filter));
  }
}

}  // namespace

Rows select_rows(Rows rows, const Options& options, const Machine& machine) {
  const std::string filter = options.benchmark_flag("filter").value_or("");
  if (!filter.empty() && filter != "all") apply_filter(rows, filter);
  const bool asks_for_rows = !filter.empty() && !filter.starts_with('-');
  const std::string first_family(format::family_of(rows.front().name));
  std::erase_if(rows, [&](const Row& row) {
    return row.only_by_name &&
           (!asks_for_rows || filter.find(format::family_of(row.name)) == std::string::npos);
  });
  if (rows.empty()) {
    throw UsageError(
        fmt::format("these rows run only if named, as in --benchmark_filter=^{}/", first_family));
  }
  if (!asks_for_rows && !options.all && !options.quick) {
    std::erase_if(rows, [](const Row& row) { return !row.by_default; });
    if (rows.empty())
      throw UsageError("the filter leaves no row of the default run; add --assay_all");
  }
  const Row& largest = *std::ranges::max_element(rows, {}, &Row::footprint);
  if (largest.footprint > machine.available_bytes) {
    throw UsageError(
        fmt::format("{} needs {:.0f} bytes, but {:.0f} are available; lower --assay_size",
                    largest.name, largest.footprint, machine.available_bytes));
  }
  const auto is_too_small = [&](const Row& row) {
    return row.should_exceed_cache &&
           machine.cache_bytes > report::largest_cached_share * row.touched_bytes();
  };
  if (options.health && !options.size && std::ranges::any_of(rows, is_too_small)) {
    throw UsageError(fmt::format(
        "--assay_health needs arrays well beyond the {:.0f} MB of cache, but only {:.0f} MB of "
        "memory are available",
        machine.cache_bytes / 1e6, machine.available_bytes / 1e6));
  }
  return rows;
}

std::vector<std::string> size_warnings(const Rows& rows, const Options& options,
                                       const Machine& machine) {
  if (options.quick) {
    return {
        "--assay_quick checks results, not speed: its arrays are small and run once. Leave it out "
        "for rates."};
  }
  const auto cached = [&](const Row& row) {
    return row.should_exceed_cache && row.touched_bytes() <= machine.cache_bytes;
  };
  if (options.sweep || std::ranges::none_of(rows, cached)) return {};
  return {
      fmt::format("Some arrays fit in the {:.0f} MB of cache, so their rates are not those of main "
                  "memory. Raise --assay_size, or leave it out.",
                  machine.cache_bytes / 1e6)};
}

}  // namespace assay::bench
