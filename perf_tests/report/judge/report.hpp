#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "assay/format/exit_status.hpp"
#include "judge/records.hpp"

namespace assay::report {

using format::exit_ok;
using format::exit_slower;
using format::exit_usage;
using format::exit_wrong;

enum class Tone : std::uint8_t { plain, good, warning, bad };

enum class Align : std::uint8_t { left, right };

struct Column {
  std::string title;
  Align align = Align::left;
};

struct Line {
  std::vector<std::string> cells;
  Tone tone = Tone::plain;
};

/// A title, sentences and a table, any of which may hold users' text: the writers escape it.
struct Section {
  Section(std::string section_title, Tone section_tone, std::vector<Column> table_columns = {})
      : title(std::move(section_title)), tone(section_tone), columns(std::move(table_columns)) {}

  std::string title;
  Tone tone;
  std::vector<Column> columns;
  std::vector<std::string> notes;
  std::vector<Line> lines;
  /// It would push the rest out of sight, so it comes first in a terminal and last in the HTML.
  bool is_long_list = false;
};

enum class Outcome : std::uint8_t { passed, skipped, failed, error };

/// One test case in a CI's test tab.
struct Check {
  std::string group;
  std::string name;
  Outcome outcome = Outcome::passed;
  std::string message;
};

using NodeVisitor = std::function<void(const NodeRecord&)>;

/// A verdict, apart from the format that it is written in.
struct Report {
  std::string title;
  std::string subtitle;
  int status = exit_ok;
  /// The clauses of the headline: those that fail, and the others.
  std::vector<std::string> faults;
  std::vector<std::string> remarks;
  std::vector<Section> sections;
  /// For look-up; only the HTML has them, folded away.
  std::vector<Section> appendices;
  std::vector<Check> checks;
  std::set<std::string> failed_hosts;
  /// Whether a row that is too noisy to tell fails.
  bool strict = false;
  /// Makes the records one at a time, since a fleet has millions of rows.
  std::function<void(const NodeVisitor&)> for_each_node = [](const NodeVisitor&) {};

  /// Leaves out a section that has nothing to say.
  void add(Section section) {
    if (!section.lines.empty() || (section.columns.empty() && !section.notes.empty())) {
      sections.push_back(std::move(section));
    }
  }

  /// Adds a clause to the headline.
  void conclude(int clause_status, const std::string& clause) {
    status = format::graver(status, clause_status);
    (clause_status == exit_ok ? remarks : faults).push_back(clause);
  }

  [[nodiscard]] std::string headline() const {
    return joined(faults, "; ") + (faults.empty() || remarks.empty() ? "" : "; ") +
           joined(remarks, "; ");
  }

  [[nodiscard]] std::string verdict() const {
    return (status == exit_ok ? "PASS: " : "FAIL: ") + headline();
  }
};

}  // namespace assay::report
