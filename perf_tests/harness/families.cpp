#include "harness/families.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <string_view>

#include "assay/bench/family.hpp"
#include "assay/format/exit_status.hpp"

namespace assay::bench {
namespace {

using format::UsageError;

struct RegisteredFamily {
  const char* name;
  void (*add_rows)(Family&);
  int place;
};

/// A function, so that the list exists before the first Registration in any file.
std::vector<RegisteredFamily>& registered_families() {
  static std::vector<RegisteredFamily> families;
  return families;
}

}  // namespace

Registration::Registration(const char* family, void (*add_rows)(Family&), int place) {
  registered_families().push_back({family, add_rows, place});
}

void Family::add_checked(Row row) {
  if (!row.prepare) {
    throw UsageError(fmt::format("{} needs inputs, and a reference to be validated by", row.name));
  }
  if (!(row.work > 0) || std::isinf(row.work)) {
    throw UsageError(fmt::format("{} needs its work, as in .work = bytes(16 * size)", row.name));
  }
  try {
    format::to_label(row.traits);
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}: {}", row.name, error.what()));
  }
  rows_.push_back(std::move(row));
}

Rows rows_of_all_families(Sizes& sizes) {
  std::vector<RegisteredFamily> families = registered_families();
  std::stable_sort(families.begin(), families.end(), [](const auto& a, const auto& b) {
    return a.place != b.place ? a.place < b.place : std::string_view(a.name) < b.name;
  });
  Rows rows;
  for (const RegisteredFamily& registered : families) {
    Family family(registered.name, sizes, rows);
    registered.add_rows(family);
  }
  if (rows.empty()) {
    throw UsageError(
        "this program has no rows. Compile each file that has a Registration into the program "
        "itself: the linker drops those of a static library");
  }
  std::set<std::string_view> names;
  for (const Row& row : rows) {
    if (!names.insert(row.name).second) throw UsageError("two rows are named " + row.name);
  }
  return rows;
}

}  // namespace assay::bench
