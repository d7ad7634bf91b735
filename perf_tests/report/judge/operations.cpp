#include "judge/operations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "model/group_by.hpp"

namespace assay::report {
namespace {

// Most comparable variants first, then double, then the size least helped by caches.
auto claim_to_lead(const std::vector<NamedRow>& siblings) {
  const auto comparable = std::ranges::count_if(
      siblings, [](const NamedRow& row) { return row.role() != Role::other; });
  return std::tuple(comparable, siblings.front().type == "double", siblings.front().size);
}

std::string ratio(const std::vector<NamedRow>& siblings, Role over, Role under) {
  const auto top = std::ranges::find(siblings, over, &NamedRow::role);
  const auto bottom = std::ranges::find(siblings, under, &NamedRow::role);
  if (top == siblings.end() || bottom == siblings.end() || bottom->row->rate.median <= 0) return "";
  const double times = top->row->rate.median / bottom->row->rate.median;
  return times < 0.01 ? fmt::format("{:.1g}x", times) : fmt::format("{:.2f}x", times);
}

std::size_t count_in(const std::vector<NamedRow>& rows, RowState state) {
  return static_cast<std::size_t>(
      std::ranges::count(rows, state, [](const NamedRow& row) { return row.row->state; }));
}

Line operation_line(const std::vector<NamedRow>& operation, std::size_t columns) {
  Line line{{std::string(operation.front().operation)}, Tone::plain};
  if (const std::vector<NamedRow> siblings = leading_rows(operation); !siblings.empty()) {
    const NamedRow& lead = *std::ranges::min_element(siblings, {}, &NamedRow::role);
    const Row& row = *lead.row;
    line.cells.insert(
        line.cells.end(),
        {fmt::format("{}/{}/{}", lead.variant, lead.type, format_size(lead.size)),
         format_rate(row.rate.median, row.unit),
         row.peak_fraction ? format_share(*row.peak_fraction) : "",
         ratio(siblings, Role::plain, Role::native), ratio(siblings, Role::tuned, Role::plain),
         ratio(siblings, Role::tuned, Role::native)});
  }
  line.cells.resize(columns);
  if (const std::size_t wrong = count_in(operation, RowState::wrong); wrong > 0) {
    line.cells.back() = fmt::format("{} WRONG", wrong);
    line.tone = Tone::bad;
  } else {
    const std::size_t measured = count_in(operation, RowState::measured);
    line.cells.back() = measured == 0 ? "skipped" : fmt::format("{} ok", measured);
  }
  return line;
}

/// The column "Kokkos/native" needs a word where a family compares variants of other names.
std::vector<std::string> notes_on_variants(const std::vector<NamedRow>& rows) {
  std::vector<std::string> notes;
  for (const auto& family :
       group_by(rows, [](const NamedRow& row) { return family_of(row.operation); })) {
    const auto plain = std::ranges::find(family, Role::plain, &NamedRow::role);
    const auto native = std::ranges::find(family, Role::native, &NamedRow::role);
    if (plain == family.end() || native == family.end() || native->variant == "native") continue;
    notes.push_back(fmt::format("For {}, Kokkos/native is the variant {} over the variant {}.",
                                family_of(plain->operation), plain->variant, native->variant));
  }
  return notes;
}

}  // namespace

std::vector<NamedRow> leading_rows(const std::vector<NamedRow>& operation) {
  std::vector<NamedRow> measured = operation;
  std::erase_if(measured, [](const NamedRow& row) { return row.row->state != RowState::measured; });
  if (measured.empty()) return {};
  const auto candidates =
      group_by(measured, [](const NamedRow& row) { return std::pair(row.type, row.size); });
  return *std::ranges::max_element(candidates, {}, claim_to_lead);
}

Section operations_section(const std::vector<NamedRow>& rows) {
  Section section("Operations", Tone::plain,
                  {{"Operation"},
                   {"Row shown"},
                   {"Rate", Align::right},
                   {"Peak", Align::right},
                   {"Kokkos/native", Align::right},
                   {"Tuned/Kokkos", Align::right},
                   {"Tuned/native", Align::right},
                   {"Rows", Align::right}});
  for (const auto& operation : group_by(rows, &NamedRow::operation)) {
    section.lines.push_back(operation_line(operation, section.columns.size()));
  }
  section.notes = notes_on_variants(rows);
  return section;
}

}  // namespace assay::report
