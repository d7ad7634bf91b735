#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "judge/rules.hpp"
#include "judge/verdict.hpp"
#include "present/units.hpp"

namespace assay::report {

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

/// A verdict in words, apart from the format that it is written in.
struct Report {
  /// It points to both. They are null if there could be no verdict.
  const Verdict* verdict = nullptr;
  const Rules* rules = nullptr;
  int status = format::exit_usage;
  std::string title = {};
  std::string subtitle = {};
  /// The banner has its clauses, those that fail first, then the remarks, and then the sentences
  /// on what to do.
  std::vector<std::string> clauses = {};
  std::vector<std::string> remarks = {};
  std::vector<std::string> actions = {};
  std::vector<Section> sections = {};
  /// For look-up; only the HTML has them, folded away.
  std::vector<Section> appendices = {};
  std::vector<Check> checks = {};

  /// Leaves out a section that has nothing to say.
  void add(Section section) {
    if (!section.lines.empty() || (section.columns.empty() && !section.notes.empty())) {
      sections.push_back(std::move(section));
    }
  }

  [[nodiscard]] std::string headline() const {
    return format::word_for(status) + (": " + joined(clauses, "; ")) +
           (clauses.empty() || remarks.empty() ? "" : "; ") + joined(remarks, "; ");
  }

  [[nodiscard]] std::string banner() const {
    return headline() + (actions.empty() ? "" : ". " + joined(actions, " "));
  }
};

}  // namespace assay::report
