#include "present/operations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <tuple>

#include "model/group_by.hpp"

#include "judge/ratio.hpp"

namespace assay::report {
namespace {

constexpr std::size_t lines_at_a_glance = 24;

// Most comparable variants first, then double, then the size least helped by caches.
auto claim_to_lead(const std::vector<NamedRow>& siblings) {
  const auto comparable = std::ranges::count_if(
      siblings, [](const NamedRow& row) { return row.role() != Role::other; });
  return std::tuple(comparable, siblings.front().type == "double", siblings.front().size);
}

std::optional<double> times(const std::vector<NamedRow>& siblings, Role over, Role under) {
  const auto top = std::ranges::find(siblings, over, &NamedRow::role);
  const auto bottom = std::ranges::find(siblings, under, &NamedRow::role);
  if (top == siblings.end() || bottom == siblings.end()) return {};
  return supported_ratio(*top->row, *bottom->row);
}

std::string ratio(const std::vector<NamedRow>& siblings, Role over, Role under) {
  const std::optional<double> figure = times(siblings, over, under);
  const auto has = [&](Role role) {
    return std::ranges::count(siblings, role, &NamedRow::role) > 0;
  };
  return figure ? format_ratio(*figure) : has(over) && has(under) ? "?" : "";
}

std::size_t count_in(const std::vector<NamedRow>& rows, RowState state) {
  return static_cast<std::size_t>(
      std::ranges::count(rows, state, [](const NamedRow& row) { return row.row->state; }));
}

/// Ends a line with how many of its rows validated.
void add_tally(Line& line, const std::vector<NamedRow>& rows) {
  if (const std::size_t wrong = count_in(rows, RowState::wrong); wrong > 0) {
    line.cells.push_back(fmt::format("{} WRONG", wrong));
    line.tone = Tone::bad;
  } else {
    const std::size_t measured = count_in(rows, RowState::measured);
    line.cells.push_back(measured == 0 ? "skipped" : fmt::format("{} ok", measured));
  }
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
         row.triad_fraction ? format_share(*row.triad_fraction) : "",
         ratio(siblings, Role::plain, Role::native), ratio(siblings, Role::tuned, Role::plain),
         ratio(siblings, Role::tuned, Role::native)});
  }
  line.cells.resize(columns - 1);
  add_tally(line, operation);
  return line;
}

std::string_view family_of_row(const NamedRow& row) { return family_of(row.operation); }

/// "0.45x to 1.02x", over the leading rows of a family's operations.
std::string ratio_range(const std::vector<std::vector<NamedRow>>& leads, Role over, Role under) {
  std::vector<double> figures;
  for (const auto& siblings : leads) {
    if (const std::optional<double> figure = times(siblings, over, under)) {
      figures.push_back(*figure);
    }
  }
  if (figures.empty()) return "";
  const auto [least, most] = std::ranges::minmax(figures);
  return figures.size() == 1 ? format_ratio(least)
                             : fmt::format("{} to {}", format_ratio(least), format_ratio(most));
}

Line family_line(const std::vector<NamedRow>& family) {
  std::vector<std::vector<NamedRow>> leads;
  const Row* fastest = nullptr;
  for (const auto& operation : group_by(family, &NamedRow::operation)) {
    for (const NamedRow& named : leads.emplace_back(leading_rows(operation))) {
      if (named.role() != Role::plain && named.role() != Role::tuned) continue;
      if (fastest == nullptr ||
          (named.row->unit == fastest->unit && named.row->rate.median > fastest->rate.median)) {
        fastest = named.row;
      }
    }
  }
  Line line{{std::string(family_of_row(family.front())), "", "", "",
             ratio_range(leads, Role::plain, Role::native),
             ratio_range(leads, Role::tuned, Role::native)}};
  if (fastest != nullptr) {
    line.cells[1] = format_rate(fastest->rate.median, fastest->unit);
    if (fastest->peak_fraction) line.cells[2] = format_share(*fastest->peak_fraction);
    if (fastest->triad_fraction) line.cells[3] = format_share(*fastest->triad_fraction);
  }
  add_tally(line, family);
  return line;
}

/// The column "Kokkos/native" needs a word where a family compares variants of other names.
std::vector<std::string> notes_on_variants(const std::vector<NamedRow>& rows) {
  std::vector<std::string> notes;
  for (const auto& family : group_by(rows, family_of_row)) {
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
                   {"Triad", Align::right},
                   {"Kokkos/native", Align::right},
                   {"Tuned/Kokkos", Align::right},
                   {"Tuned/native", Align::right},
                   {"Rows", Align::right}});
  for (const auto& operation : group_by(rows, &NamedRow::operation)) {
    section.lines.push_back(operation_line(operation, section.columns.size()));
  }
  section.notes = notes_on_variants(rows);
  if (std::ranges::any_of(section.lines,
                          [](const Line& line) { return std::ranges::count(line.cells, "?") > 0; }))
    section.notes.emplace_back("? stands for a ratio that the noise of its rows can't support.");
  section.is_long_list = section.lines.size() > lines_at_a_glance;
  return section;
}

Section families_section(const std::vector<NamedRow>& rows) {
  Section section("Families", Tone::plain,
                  {{"Family"},
                   {"Fastest", Align::right},
                   {"Peak", Align::right},
                   {"Triad", Align::right},
                   {"Kokkos/native", Align::right},
                   {"Tuned/native", Align::right},
                   {"Rows", Align::right}});
  for (const auto& family : group_by(rows, family_of_row)) {
    section.lines.push_back(family_line(family));
  }
  return section;
}

}  // namespace assay::report
