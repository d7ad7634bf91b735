#include "assay/testing/atomic_audit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory_resource>
#include <unordered_map>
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

/// The operation that replaced a value.
struct Link {
  std::size_t index = 0;
  bool in_chain = false;
};

/// A cell's history is a chain: from 0, each value is replaced by exactly one operation, which
/// returns it, up to the value that is left. Every operation must have returned a link of it.
Fault audit_cell(AtomicKind kind, const AtomicRecord& record, std::size_t cell,
                 std::pmr::memory_resource& memory) {
  const std::size_t count = record.returned.size();
  std::pmr::unordered_map<double, Link> links(count / record.cells.size(), &memory);
  for (std::size_t i = cell; i < count; i += record.cells.size()) {
    if (!changes_cell(kind, record, i)) continue;
    const auto [earlier, is_new] = links.try_emplace(record.returned[i], Link{.index = i});
    if (!is_new) {
      return fmt::format(
          "index {} returned {}, as index {} did; expected each value to be replaced once", i,
          record.returned[i], earlier->second.index);
    }
  }
  double last = 0;
  for (auto link = links.find(last); link != links.end();) {
    link->second.in_chain = true;
    const std::size_t i = link->second.index;
    last = written(kind, record, i);
    link = links.find(last);
    if (link != links.end() && link->second.in_chain) {
      return fmt::format("index {} returned {}, expected an order in which no value comes back", i,
                         record.returned[i]);
    }
  }
  const auto held = [&](double value) {
    const auto link = links.find(value);
    return value == last || (link != links.end() && link->second.in_chain);
  };
  for (std::size_t i = cell; i < count; i += record.cells.size()) {
    if (!held(record.returned[i])) {
      return fmt::format("index {} returned {}, expected a value that address {} held, such as {}",
                         i, record.returned[i], cell, last);
    }
  }
  if (record.cells[cell] == last) return std::nullopt;
  return fmt::format("address {} ends at {}, expected {}", cell, record.cells[cell], last);
}

}  // namespace

Fault audit(AtomicKind kind, const AtomicRecord& record) {
  std::pmr::monotonic_buffer_resource memory;
  for (std::size_t cell = 0; cell < record.cells.size(); ++cell) {
    if (Fault fault = audit_cell(kind, record, cell, memory)) return fault;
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
