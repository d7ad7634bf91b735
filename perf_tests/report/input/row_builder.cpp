#include "input/row_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "model/text.hpp"
#include "statistics/summaries.hpp"

namespace assay::report {
namespace {

constexpr std::size_t usual_repetitions = 5;

[[noreturn]] void refuse(std::string_view row, std::string_view cause) {
  throw InputError(fmt::format(R"(row "{:.200}": {})", row, cause));
}

std::size_t as_count(std::string_view text) {
  const auto number = whole_text_as<double>(text);
  return number && *number > 0 ? static_cast<std::size_t>(std::min(*number, 1e15)) : 0;
}

double seconds_per_unit(const Entry& entry) {
  if (entry.time_unit == "ns") return 1e-9;
  if (entry.time_unit == "us") return 1e-6;
  if (entry.time_unit == "ms") return 1e-3;
  if (entry.time_unit == "s") return 1;
  refuse(entry.row_name(),
         fmt::format(R"(the time unit "{:.40}" is none of ns, us, ms and s)", entry.time_unit));
}

std::pair<Unit, double> figure_of(const Entry& entry) {
  if (entry.bytes_per_second) return {Unit::bytes, *entry.bytes_per_second};
  if (entry.items_per_second) return {Unit::items, *entry.items_per_second};
  if (entry.real_time) return {Unit::iterations, *entry.real_time * seconds_per_unit(entry)};
  refuse(entry.row_name(), R"(no "real_time" and no rate, so this is no Google Benchmark result)");
}

void set_aside(Row& row, RowState state, std::string_view message) {
  if (row.state == RowState::wrong) return;
  row.state = state;
  row.message = message.empty() ? "no reason given" : message;
}

void check_measurement(Row& row, std::string_view key, std::optional<double> value) {
  if (!value || (std::isfinite(*value) && *value >= 0)) return;
  set_aside(
      row, RowState::wrong,
      std::isnan(*value) ? fmt::format("{} is NaN", key) : fmt::format("{} is {}", key, *value));
}

void keep_if_finite(std::vector<double>& values, std::optional<double> value) {
  if (value && std::isfinite(*value)) values.push_back(*value);
}

format::RowTraits traits_of(const Row& row, std::string_view label) {
  try {
    return format::parse_label(label);
  } catch (const InputError& error) {
    refuse(row.name, error.what());
  }
}

void take_traits(Row& row, std::string_view label) {
  if (label.empty()) return;
  format::RowTraits traits = traits_of(row, label);
  // Google Benchmark knows floating-point operations as items.
  const Unit counted = traits.unit == Unit::flops ? Unit::items : traits.unit;
  if (row.state == RowState::measured && counted != row.unit) {
    refuse(row.name, fmt::format("its label says that it counts {}, but its rate counts {}",
                                 unit_name(traits.unit), unit_name(row.unit)));
  }
  static_cast<format::RowTraits&>(row) = std::move(traits);
}

}  // namespace

RowBuilder::Draft& RowBuilder::draft_for(const Entry& entry) {
  const std::tuple key(entry.row_name(), entry.family_index, entry.instance_index);
  // A row's entries mostly follow one another.
  if (!drafts_.empty() && latest_->first == key) return drafts_[latest_->second];
  latest_ = positions_.try_emplace(key, drafts_.size()).first;
  if (latest_->second < drafts_.size()) return drafts_[latest_->second];
  Draft& draft = drafts_.emplace_back();
  draft.row.name = entry.row_name();
  for (auto* values : {&draft.repetitions, &draft.seconds, &draft.peak_fractions}) {
    values->reserve(usual_repetitions);
  }
  return draft;
}

void RowBuilder::add(const Entry& entry) {
  if (entry.row_name().empty()) throw InputError(R"(an entry of "benchmarks" has no "name")");
  // A complexity fit describes a whole family and measures nothing.
  if (entry.aggregate_name == "BigO" || entry.aggregate_name == "RMS") return;

  Draft& draft = draft_for(entry);
  if (draft.label.empty()) draft.label = entry.label;
  if (entry.error_occurred) {
    set_aside(draft.row, RowState::wrong, entry.message);
  } else if (entry.skipped) {
    set_aside(draft.row, RowState::skipped, entry.message);
  } else {
    add_figure(draft, entry);
  }
}

void RowBuilder::add_figure(Draft& draft, const Entry& entry) {
  const std::string_view aggregate = entry.aggregate_name;
  if (aggregate == "stddev") draft.deviation = figure_of(entry).second;
  if (!aggregate.empty() && aggregate != "median" && aggregate != "mean") return;

  const auto [unit, figure] = figure_of(entry);
  if (!draft.repetitions.empty() && unit != draft.row.unit) {
    refuse(draft.row.name, "its repetitions do not all have the same rate counter");
  }
  draft.row.unit = unit;
  check_measurement(draft.row, "real_time", entry.real_time);
  check_measurement(draft.row, "bytes_per_second", entry.bytes_per_second);
  check_measurement(draft.row, "items_per_second", entry.items_per_second);

  if (aggregate.empty()) {
    draft.repetitions.push_back(figure);
    if (std::isfinite(entry.elapsed_seconds.value_or(NAN))) {
      draft.row.course.push_back({entry.elapsed_seconds.value_or(0),
                                  unit == Unit::iterations ? 1 / figure : figure,
                                  entry.clock_mhz.value_or(0), entry.memory_clock_mhz.value_or(0),
                                  entry.power_w.value_or(0), entry.temperature_c.value_or(0)});
    }
  } else {
    (aggregate == "median" ? draft.median : draft.mean) = figure;
    draft.stated_repetitions = entry.repetitions;
  }
  if (aggregate.empty() || (aggregate == "median" && draft.repetitions.empty())) {
    if (entry.real_time) keep_if_finite(draft.seconds, *entry.real_time * seconds_per_unit(entry));
    keep_if_finite(draft.peak_fractions, entry.peak_fraction);
    keep_if_finite(draft.lost_updates, entry.lost_updates);
    keep_if_finite(draft.interference, entry.interference);
    keep_if_finite(draft.log_handoffs, std::log(entry.handoff_ns.value_or(0)));
  }
}

void RowBuilder::summarise_draft(Draft& draft) {
  Row& row = draft.row;
  if (!draft.repetitions.empty()) {
    row.rate = summarise(draft.repetitions);
  } else if (draft.median) {
    row.rate = summarise_aggregates(*draft.median, draft.mean.value_or(*draft.median),
                                    draft.deviation.value_or(0),
                                    std::max<std::size_t>(1, as_count(draft.stated_repetitions)));
  } else {
    refuse(row.name, "it has neither repetitions nor their median");
  }
  if (row.unit == Unit::iterations) {
    row.rate = inverted(std::move(row.rate));
    if (std::isinf(row.rate.median)) set_aside(row, RowState::skipped, "took no measurable time");
  }
  // Between two middle repetitions, this is the time that goes with the middle rate.
  if (!draft.seconds.empty())
    row.seconds = 1 / median_of(draft.seconds, [](double seconds) { return 1 / seconds; });
  if (!draft.peak_fractions.empty()) row.peak_fraction = median(std::move(draft.peak_fractions));
  if (!draft.lost_updates.empty()) row.lost_updates = median(draft.lost_updates);
}

std::vector<Row> RowBuilder::finish(Labels labels) && {
  std::vector<Row> rows;
  rows.reserve(drafts_.size());
  std::unordered_map<std::string, std::size_t> uses;
  for (Draft& draft : drafts_) {
    if (draft.row.state == RowState::measured) summarise_draft(draft);
    if (labels == Labels::hold_traits) {
      take_traits(draft.row, draft.label);
      if (std::vector<double>& shares = draft.interference; !shares.empty()) {
        for (double& share : shares) share = std::clamp(share, 0.0, 0.99);
        std::ranges::sort(shares);
        draft.row.rate.interference = median(shares);
        draft.row.rate.high_interference = shares[shares.size() * 7 / 8];
      }
      if (!draft.log_handoffs.empty()) draft.row.rate.placement = placement_of(draft.log_handoffs);
    }
    std::string& name = draft.row.name;
    for (std::size_t use = ++uses[name]; use > 1; use = ++uses[name]) {
      name += fmt::format(" #{}", use);
    }
    rows.push_back(std::move(draft.row));
  }
  return rows;
}

}  // namespace assay::report
