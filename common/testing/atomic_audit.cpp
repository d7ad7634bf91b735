#include "assay/testing/atomic_audit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <unordered_set>

namespace assay::suite {
namespace {

/// What operation i left in its cell.
double written(AtomicKind kind, const AtomicRecord& record, std::size_t i) {
  if (kind == AtomicKind::increment) return record.returned[i] + record.operands[i];
  if (kind == AtomicKind::exchange) return record.operands[i];
  return std::max(record.returned[i], record.operands[i]);
}

bool changes_cell(AtomicKind kind, const AtomicRecord& record, std::size_t i) {
  return kind != AtomicKind::max || record.returned[i] < record.operands[i];
}

/// The operation that replaced each value of a cell. It is one small, flat table, because with a
/// node for each value the audits take half of a GPU's whole run.
class Links {
 public:
  static constexpr std::uint32_t none = UINT32_MAX;

  explicit Links(const AtomicRecord& record)
      : returned_(record.returned),
        places_(std::bit_ceil(2 * returned_.size() / record.cells.size() + 4)) {}

  void clear() { std::ranges::fill(places_, none); }

  /// The operation that returned `value`, or else the place for it, which holds `none`.
  std::uint32_t& operator[](double value) {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    const auto bits = std::bit_cast<std::uint64_t>(value == 0 ? 0 : value);
    const int unused_bits = std::countl_zero(places_.size() - 1);
    for (std::size_t place = (bits ^ bits >> 32) * golden_ratio >> unused_bits;; ++place) {
      std::uint32_t& operation = places_[place & (places_.size() - 1)];
      if (operation == none || returned_[operation] == value) return operation;
    }
  }

 private:
  const std::vector<double>& returned_;
  std::vector<std::uint32_t> places_;
};

/// A cell's history is a chain: from 0, each value is replaced by exactly one operation, which
/// returns it, up to the value that is left. Every operation must have returned a link of it.
Fault audit_cell(AtomicKind kind, const AtomicRecord& record, std::size_t cell, Links& links,
                 std::vector<bool>& in_chain) {
  const std::size_t count = record.returned.size();
  links.clear();
  for (std::size_t i = cell; i < count; i += record.cells.size()) {
    if (!changes_cell(kind, record, i) || std::isnan(record.returned[i])) continue;
    std::uint32_t& earlier = links[record.returned[i]];
    if (earlier != Links::none) {
      return fmt::format(
          "index {} returned {}, as index {} did; expected each value to be replaced once", i,
          record.returned[i], earlier);
    }
    earlier = static_cast<std::uint32_t>(i);
  }
  const auto is_in_chain = [&](std::uint32_t i) { return i != Links::none && in_chain[i]; };
  double last = 0;
  for (std::uint32_t i = links[last]; i != Links::none;) {
    in_chain[i] = true;
    last = written(kind, record, i);
    const std::uint32_t next = links[last];
    if (is_in_chain(next)) {
      return fmt::format("index {} returned {}, expected an order in which no value comes back", i,
                         record.returned[i]);
    }
    i = next;
  }
  for (std::size_t i = cell; i < count; i += record.cells.size()) {
    if (!in_chain[i] && record.returned[i] != last && !is_in_chain(links[record.returned[i]])) {
      return fmt::format("index {} returned {}, expected a value that address {} held, such as {}",
                         i, record.returned[i], cell, last);
    }
  }
  if (record.cells[cell] == last) return std::nullopt;
  return fmt::format("address {} ends at {}, expected {}", cell, record.cells[cell], last);
}

}  // namespace

Fault audit(AtomicKind kind, const AtomicRecord& record) {
  Links links(record);
  std::vector<bool> in_chain(record.returned.size());
  for (std::size_t cell = 0; cell < record.cells.size(); ++cell) {
    if (Fault fault = audit_cell(kind, record, cell, links, in_chain)) return fault;
  }
  return std::nullopt;
}

Fault audit_unguarded(AtomicKind kind, const AtomicRecord& record) {
  std::unordered_set<double> writes(record.returned.size());
  for (std::size_t i = 0; i < record.returned.size(); ++i) {
    if (std::isfinite(record.returned[i])) writes.insert(written(kind, record, i));
  }
  for (std::size_t i = 0; i < record.returned.size(); ++i) {
    const double value = record.returned[i];
    // A poisoned integer may be so large that adding one leaves it as it is.
    if (value != 0 && (!writes.contains(value) || value + 1 == value)) {
      return fmt::format("index {} returned {}, expected 0 or a value that was written", i, value);
    }
  }
  if (writes.contains(record.cells[0])) return std::nullopt;
  return fmt::format("address 0 ends at {}, expected a value that was written", record.cells[0]);
}

double lost_updates(AtomicKind kind, const AtomicRecord& record) {
  if (kind == AtomicKind::increment)
    return static_cast<double>(record.returned.size()) - record.cells[0];
  // In one chain, each change replaces another value.
  std::unordered_set<double> replaced(record.returned.size());
  std::size_t changes = 0;
  for (std::size_t i = 0; i < record.returned.size(); ++i) {
    if (!changes_cell(kind, record, i)) continue;
    replaced.insert(record.returned[i]);
    ++changes;
  }
  return static_cast<double>(changes - replaced.size());
}

}  // namespace assay::suite
