#include "model/node.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "assay/format/keys.hpp"

namespace assay::report {
namespace {

void merge(std::optional<TestResults>& all, TestResults more) {
  if (!all) {
    all = std::move(more);
    return;
  }
  all->source += ", " + more.source;
  all->context.shard.clear();
  if (!more.context.incomplete.empty()) all->context.incomplete = more.context.incomplete;
  std::ranges::move(more.tests, std::back_inserter(all->tests));
  std::ranges::move(more.defects, std::back_inserter(all->defects));
  for (std::size_t i = 0; i < more.tally.counts.size(); ++i)
    all->tally.counts[i] += more.tally.counts[i];
}

}  // namespace

std::string Node::label() const {
  std::string text = host();
  if (context.rank) text += fmt::format(" rank {}", *context.rank);
  return context.from_gpu() ? text + " GPU " + context.bus_id : text;
}

// Tests and benchmarks are separate job steps, in which one GPU may get different ranks.
std::string Node::place() const {
  return context.host + '\n' +
         (context.from_gpu() ? context.bus_id : std::to_string(context.rank.value_or(0)));
}

// Threads, driver and the like are left out on purpose: a node that is set up differently must be
// held against the others, not be excused as a group of one.
std::string Node::hardware() const {
  if (context.device.empty()) return "Unknown hardware";
  if (context.backend.empty()) return context.device;
  return fmt::format("{} ({}{})", context.device, context.backend,
                     context.is_soak() ? ", soak" : "");
}

// A name stands for another row on a GPU than on a host, and for another if it counts another unit.
std::size_t RowTable::position_of(const Row& row, bool is_on_a_gpu) {
  std::vector<std::size_t>& namesakes = positions_[row.name];
  for (const std::size_t position : namesakes) {
    RowKind& kind = kinds_[position];
    const bool is_measured = row.state == RowState::measured;
    if (kind.is_on_a_gpu != is_on_a_gpu ||
        (is_measured && kind.has_a_unit && kind.unit != row.unit))
      continue;
    if (is_measured) kind.unit = row.unit;
    kind.has_a_unit |= is_measured;
    kind.drift = std::max(kind.drift, row.drift);
    kind.healthy_share = std::max(kind.healthy_share, row.healthy_share);
    kind.measures_neighbours |= row.measures_neighbours;
    return position;
  }
  namesakes.push_back(kinds_.size());
  kinds_.push_back({row, row.name, is_on_a_gpu, row.state == RowState::measured});
  return namesakes.back();
}

Node RowTable::condense(AnyResults any, Detail detail) {
  if (detail == Detail::for_thousands) {  // It has kilobytes, which list a node's own devices.
    std::visit([](auto& kind) { kind.context.settings.erase(format::key::kokkos_configuration); },
               any);
  }
  if (auto* const tests = std::get_if<TestResults>(&any)) {
    std::erase_if(tests->tests, [&](const TestRecord& test) {
      return detail == Detail::for_thousands && !test.is_wrong() &&
             test.status != TestStatus::known_defect;
    });
    tests->tests.shrink_to_fit();
    return {.source = tests->source, .context = tests->context, .tests = std::move(*tests)};
  }
  auto& results = std::get<Results>(any);
  Node node{std::move(results.source), std::move(results.context), true};
  const auto mix = [&]<class T>(const T& value) {
    node.fingerprint = node.fingerprint * 1'000'003 + std::hash<T>()(value);
  };
  for (const auto& entry : node.context.settings) mix(entry.second);
  node.samples.reserve(results.rows.size());
  for (Row& row : results.rows) {
    mix(row.rate.median);
    const std::size_t position = position_of(row, node.context.from_gpu());
    if (row.state == RowState::measured) {
      node.samples.push_back({position, std::move(row.rate), row.seconds, row.peak_fraction});
    } else {
      (row.state == RowState::wrong ? node.errors : node.skipped)
          .push_back({position, std::move(row.message)});
    }
  }
  return node;
}

// The slices of one GPU share their place. Their ranks tell them apart, or else they are served in
// turn.
std::vector<Node> with_tests_joined(std::vector<Node> nodes) {
  std::vector<Node> joined;
  std::map<std::string, std::vector<std::size_t>> by_place;
  for (const bool has_benchmarks : {true, false}) {
    for (Node& node : nodes) {
      if (node.has_benchmarks != has_benchmarks) continue;
      std::vector<std::size_t>& here = by_place[node.place()];
      const auto claim = [&](std::size_t other) {
        const bool has_its_rank = joined[other].context.rank == node.context.rank;
        return std::tuple(joined[other].has_benchmarks || has_its_rank, !joined[other].tests,
                          has_its_rank);
      };
      const auto owner = std::ranges::max_element(here, {}, claim);
      if (!has_benchmarks && owner != here.end() && std::get<0>(claim(*owner))) {
        merge(joined[*owner].tests, std::move(*node.tests));
      } else {
        here.push_back(joined.size());
        joined.push_back(std::move(node));
      }
    }
  }
  return joined;
}

}  // namespace assay::report
