#include "input/older_formats.hpp"

#include <algorithm>
#include <charconv>

#include "model/named_row.hpp"

namespace assay::report {
namespace {

Role role_of(std::string_view variant) {
  if (variant == "tuned" || variant == "fast") return Role::tuned;
  if (variant == "kokkos" || variant == "shared") return Role::plain;
  if (variant == "native" || variant == "local") return Role::native;
  return Role::other;
}

bool involves_the_host(const format::RowName& name) {
  return name.family == "migrate" && name.operation != "resident_device";
}

bool contends_for_cache_lines(const format::RowName& name) {
  return name.family == "slots" ||
         (name.family == "atomic" && !name.operation.ends_with("_n") && name.variant != "serial");
}

bool is_contended_extreme_of_reals(const format::RowName& name) {
  return name.family == "atomic" && (name.operation == "max_1" || name.operation == "min_1") &&
         (name.type == "double" || name.type == "float") && name.variant != "serial";
}

/// The same shares that these families declare in later formats.
double drift_on_a_gpu(const format::RowName& name) {
  if (name.family == "atomic" && (name.operation == "cas_1" || name.operation.ends_with("_32")))
    return 0.15;
  return involves_the_host(name) ? 0.25 : 0;
}

const char* spelling_of(const format::RowName& name) {
  if (name.family == "migrate") return name.variant == "local" ? "deep_copy between Views" : "";
  if (role_of(name.variant) != Role::tuned) return "";
  if (name.family == "scan") return "assay::inclusive_scan";
  if (name.family == "slots") return "assay::TeamSlots";
  if (name.operation == "sum" || name.operation == "dot") return "assay::sum or assay::dot";
  if (name.operation == "team") return "assay::view_reduce";
  return name.family == "reduce" ? "assay::row_sums" : "";
}

/// An atomic operation is named like "add_32", or "add_n" for as many addresses as operations.
format::CurvePoint contention_of(const format::RowName& name) {
  const std::size_t underscore = name.operation.rfind('_');
  const std::string_view suffix = name.operation.substr(underscore + 1);
  std::uint64_t addresses = name.size;
  std::from_chars(suffix.data(), suffix.data() + suffix.size(), addresses);
  return {std::string(name.operation.substr(0, underscore)), "addresses", addresses};
}

}  // namespace

void add_missing_traits(Results& results) {
  const bool from_gpu = results.context.from_gpu();
  for (Row& row : results.rows) {
    const auto name = format::parse_row_name(row.name);
    if (!name) continue;
    if (from_gpu && is_contended_extreme_of_reals(*name)) row.drift = 0.5;
    if (results.context.format > 1) continue;
    row.role = role_of(name->variant);
    row.spelling = spelling_of(*name);
    if (from_gpu) row.drift = std::max(row.drift, drift_on_a_gpu(*name));
    row.measures_neighbours = from_gpu ? involves_the_host(*name) : contends_for_cache_lines(*name);
    if (name->family == "stream" && name->operation == "triad" && name->type == "double") {
      row.healthy_share = 0.6;
    }
    if (name->family == "atomic") row.point = contention_of(*name);
  }
}

}  // namespace assay::report
