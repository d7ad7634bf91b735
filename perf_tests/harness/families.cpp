#include "harness/families.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "assay/bench/family.hpp"
#include "assay/format/exit_status.hpp"

namespace assay::bench {
namespace {

using format::UsageError;

/// What adds each family's rows, by the family's place and then its name.
using RegisteredFamilies = std::multimap<std::pair<int, std::string>, void (*)(Family&)>;

/// A function, so that the list exists before the first Registration in any file.
RegisteredFamilies& registered_families() {
  static RegisteredFamilies families;
  return families;
}

}  // namespace

Registration::Registration(const char* family, void (*add_rows)(Family&), int place) {
  registered_families().emplace(std::pair(place, family), add_rows);
}

void Family::add_checked(Row row, Index size) {
  if (size < 0) throw UsageError(fmt::format("{} has the negative size {}", row.name, size));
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
  Rows rows;
  for (const auto& [place_and_name, add_rows] : registered_families()) {
    Family family(place_and_name.second, sizes, rows);
    add_rows(family);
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
