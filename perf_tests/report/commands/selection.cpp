#include "commands/selection.hpp"

#include "input/site_files.hpp"
#include "model/pattern.hpp"

namespace assay::report {
namespace {

/// The lines' texts, and then `more`. Each line is read as a `Reader` first, so that an error in it
/// can name its place.
template <class Reader>
std::vector<std::string> checked_values(const std::vector<ListLine>& lines,
                                        const std::vector<std::string>& more) {
  std::vector<std::string> values;
  for (const auto& [place, text] : lines) {
    try {
      const Reader trial(std::vector{text});
    } catch (const InputError& error) {
      throw InputError(place + ": " + error.what());
    }
    values.push_back(text);
  }
  values.insert(values.end(), more.begin(), more.end());
  return values;
}

}  // namespace

Criteria criteria_of(const Request& request) {
  const Settings files = read_settings(request.settings);
  return {Tolerances(checked_values<Tolerances>(files.tolerances, request.tolerances)),
          Requirements(checked_values<Requirements>(files.requirements, request.requirements)),
          request.strict};
}

Results RowSelection::narrow(Results results) {
  if (patterns_.empty()) return results;
  std::erase_if(results.rows, [&](const Row& row) {
    bool is_wanted = false;
    for (std::size_t i = 0; i < patterns_.size(); ++i) {
      if (!matches(patterns_[i], row.name)) continue;
      is_wanted = true;
      has_matched_[i] = true;
    }
    return !is_wanted;
  });
  return results;
}

void RowSelection::require_matches() const {
  for (std::size_t i = 0; i < patterns_.size(); ++i) {
    if (!has_matched_[i]) refuse_unmatched("--only", patterns_[i]);
  }
}

}  // namespace assay::report
