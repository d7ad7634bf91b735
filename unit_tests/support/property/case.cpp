#include "support/property/case.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "support/property/choosers.hpp"
#include "support/property/examine.hpp"
#include "support/property/known_defects.hpp"
#include "support/property/refusals.hpp"
#include "support/property/settings.hpp"

namespace assay::test {
namespace {

template <std::size_t Size>
void publish(const SearchSettings& settings, std::array<char, Size> Progress::* field,
             std::string_view text) {
  if (settings.progress == nullptr) return;
  auto& characters = settings.progress->*field;
  characters[text.copy(characters.data(), Size - 1)] = '\0';
}

std::vector<Index> without_repeats(const std::vector<Index>& values) {
  std::vector<Index> kept;
  for (const Index value : values) {
    if (std::ranges::find(kept, value) == kept.end()) kept.push_back(value);
  }
  return kept;
}

}  // namespace

Case::Case(const Target& target, Chooser& chooser, const SearchSettings& settings,
           std::string replay_prefix)
    : target_(target), chooser_(chooser), settings_(settings), replay_(std::move(replay_prefix)) {
  publish(settings_, &Progress::replay, replay_);
  publish(settings_, &Progress::harmful_defect, "");
  publish(settings_, &Progress::refusable_inputs, "");
  if (settings_.progress == nullptr) return;
  settings_.progress->forget_last_words();
  ++settings_.progress->cases_begun;
}

Index Case::draw(Domain domain) {
  for (const Argument& earlier : arguments_) {
    if (earlier.domain.name == domain.name)
      throw std::logic_error("This property has two arguments named " + domain.name + ".");
  }
  const Index value = chooser_.choose(domain);
  replay_ += (arguments_.empty() ? " --assay_case=" : ",") + domain.name;
  replay_.append("=").append(domain.text_of(value));
  publish(settings_, &Progress::replay, replay_);
  arguments_.push_back({std::move(domain), value});
  return value;
}

Index Case::between(std::string_view name, Index lowest, Index highest,
                    const std::vector<Index>& edges) {
  Domain domain{std::string(name), without_repeats(edges), true, lowest, highest};
  std::erase_if(domain.edges, [&](Index edge) { return !domain.allows(edge); });
  if (domain.edges.empty()) domain.edges = {lowest};
  return draw(std::move(domain));
}

Index Case::one_of(std::string_view name, const std::vector<Index>& values) {
  return draw({std::string(name), without_repeats(values)});
}

int Case::choice(std::string_view name, const std::vector<std::string_view>& words) {
  Domain domain{std::string(name), std::vector<Index>(words.size())};
  std::iota(domain.edges.begin(), domain.edges.end(), 0);
  domain.words.assign(words.begin(), words.end());
  return static_cast<int>(draw(std::move(domain)));
}

std::string_view Case::word(std::string_view name, std::initializer_list<std::string_view> words) {
  return words.begin()[choice(name, words)];
}

bool Case::flag(std::string_view name) { return choice(name, {"no", "yes"}) == 1; }

Index Case::length(std::string_view name, Index highest) {
  return between(
      name, 0, highest,
      {0, 1, 2, 3, 7, 31, 32, 33, 64, 65, 127, 129, 255, 256, 257, 1023, 1025, 4097, highest});
}

std::uint64_t Case::random_bits() {
  if (!has_data_) data_state_ = between(data_argument, 0, 999'999, {0});
  has_data_ = true;
  // SplitMix64.
  std::uint64_t bits = data_state_ += 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

bool Case::known_defect(std::string_view id, bool meets_it) {
  const KnownDefect& defect = test::known_defect(id);
  if (!meets_it) return false;
  const Examination& examination = examine(id, target_, settings_);
  if (const std::string objection = examination.objection(); !objection.empty()) {
    defect_ = nullptr;  // No other defect excuses this.
    fail(objection);
  }
  if (!examination.excuses()) return false;
  if (settings_.survived.contains(std::string(id))) discard();

  // The case is put down to the defect that can do the most harm.
  const bool may_crash = defect.effect != Effect::wrong_result || examination.has_crashed();
  if (defect_ != nullptr &&
      std::pair(defect_->effect, may_crash_) > std::pair(defect.effect, may_crash))
    return true;
  defect_ = &defect;
  may_crash_ = may_crash;
  if (may_crash) publish(settings_, &Progress::harmful_defect, id);
  return true;
}

void Case::may_be_refused(std::string_view inputs, bool is_so) {
  if (!is_so) return;
  if (settings_.survived.contains(std::string(inputs))) discard();
  refusable_inputs_.push_back(inputs);
  publish(settings_, &Progress::refusable_inputs,
          fmt::format("{}", fmt::join(refusable_inputs_, ",")));
}

bool Case::is_refused_by(std::string_view message) const {
  return std::ranges::any_of(
      refusable_inputs_, [&](std::string_view inputs) { return is_refusal_of(inputs, message); });
}

void Case::discard() { throw Discarded{}; }

void Case::fail(std::string_view message) { throw Mismatch{std::string(message)}; }

}  // namespace assay::test
