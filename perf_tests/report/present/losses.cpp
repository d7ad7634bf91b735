#include "present/losses.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>

#include "model/group_by.hpp"

#include "judge/ratio.hpp"

namespace assay::report {
namespace {

/// Smaller ratios are within what a host's rows move from run to run.
constexpr double least_loss = 1.5;
constexpr double least_gain = 1.2;

constexpr std::size_t most_losses_shown = 8;

/// Rows of one operation, type and size.
struct Loss {
  NamedRow plain;
  NamedRow best;
  /// The fastest that a user can write, if it gains enough.
  std::optional<NamedRow> remedy;

  [[nodiscard]] double gain_of(const NamedRow& other) const {
    return supported_ratio(*other.row, *plain.row).value_or(0);
  }
  [[nodiscard]] double ratio() const { return gain_of(best); }

  [[nodiscard]] std::string advice() const {
    if (!remedy) return "nothing known";
    const std::string& spelling = remedy->row->spelling;
    return spelling.empty() ? fmt::format("see the variant {}", remedy->variant) : spelling;
  }
};

/// A row that says how it is spelled is better advice than any that does not.
std::optional<NamedRow> find_remedy(const Loss& loss, const std::vector<NamedRow>& siblings) {
  const auto merit = [](const NamedRow& named) {
    return std::pair(!named.row->spelling.empty(), named.row->rate.median);
  };
  std::optional<NamedRow> remedy;
  for (const NamedRow& other : siblings) {
    if (other.role() != Role::tuned && other.row->spelling.empty()) continue;
    if (loss.gain_of(other) < least_gain) continue;
    if (!remedy || merit(other) > merit(*remedy)) remedy = other;
  }
  return remedy;
}

/// `rows` are those of one operation and type. Only their largest size counts.
std::optional<Loss> find_loss(std::vector<NamedRow> rows) {
  const std::uint64_t size = std::ranges::max(rows, {}, &NamedRow::size).size;
  std::erase_if(rows, [&](const NamedRow& named) { return named.size != size; });
  const auto plain = std::ranges::find(rows, Role::plain, &NamedRow::role);
  if (plain == rows.end()) return std::nullopt;
  Loss loss{*plain, *plain, {}};
  std::erase_if(rows,
                [&](const NamedRow& named) { return named.row->unit != loss.plain.row->unit; });
  loss.best =
      std::ranges::max(rows, {}, [&](const NamedRow& named) { return loss.gain_of(named); });
  if (loss.ratio() < least_loss) return std::nullopt;
  loss.remedy = find_remedy(loss, rows);
  return loss;
}

std::vector<Loss> find_losses(std::vector<NamedRow> rows) {
  // Other variants may do another job, as unguarded atomics do.
  std::erase_if(rows, [](const NamedRow& named) {
    return named.row->state != RowState::measured || named.row->rate.median <= 0 ||
           (named.role() == Role::other && named.row->spelling.empty());
  });
  std::vector<Loss> losses;
  const auto kind_of = [](const NamedRow& named) { return std::pair(named.operation, named.type); };
  for (const auto& kind : group_by(rows, kind_of)) {
    if (const std::optional<Loss> loss = find_loss(kind)) losses.push_back(*loss);
  }
  std::ranges::sort(losses, {},
                    [](const Loss& loss) { return std::pair(-loss.ratio(), loss.plain.row); });
  return losses;
}

Line loss_line(const Loss& loss) {
  const auto rate = [](const NamedRow& named) {
    return format_rate(named.row->rate.median, named.row->unit);
  };
  return {{std::string(loss.plain.operation), std::string(loss.plain.type), rate(loss.plain),
           rate(loss.best), format_ratio(loss.ratio()), loss.advice(),
           loss.remedy ? format_ratio(loss.gain_of(*loss.remedy)) : ""}};
}

}  // namespace

Section losses_section(const std::vector<NamedRow>& rows) {
  Section section("Where Kokkos loses on this machine", Tone::plain,
                  {{"Operation"},
                   {"Type"},
                   {"Kokkos", Align::right},
                   {"Best", Align::right},
                   {"Loss", Align::right},
                   {"Write instead"},
                   {"Gain", Align::right}});
  // Of the losses in a family that have one remedy, the largest stands for all.
  std::set<std::pair<std::string_view, std::string>> told;
  for (const Loss& loss : find_losses(rows)) {
    if (section.lines.size() == most_losses_shown) break;
    if (told.emplace(family_of(loss.plain.operation), loss.advice()).second) {
      section.lines.push_back(loss_line(loss));
    }
  }
  section.notes = {"The manual's page spellings.md has an example of each of Assay's spellings."};
  return section;
}

}  // namespace assay::report
