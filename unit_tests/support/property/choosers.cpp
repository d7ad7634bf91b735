#include "support/property/choosers.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <tuple>

namespace assay::test {
namespace {

std::uint64_t hash_of_both(std::uint64_t first, std::uint64_t second) {
  const std::uint64_t mixed = (first * 0x9e3779b97f4a7c15 + second) * 0xbf58476d1ce4e5b9;
  return mixed ^ (mixed >> 29);
}

Index data_seed(const Domain& domain, std::mt19937_64& random) {
  return static_cast<Index>(random() % (domain.highest + 1));
}

}  // namespace

Index Sweep::choose(const Domain& domain) {
  if (domain.name == data_argument) return data_seed(domain, random_);
  auto& branches = path_.back()->by_edge;
  branches.resize(domain.edges.size());
  const std::uint64_t name = std::hash<std::string>()(domain.name);

  std::size_t best = 0;
  std::tuple<bool, int, int, std::uint64_t> best_merit{false, -1, 0, 0};
  for (std::size_t edge = 0; edge < branches.size(); ++edge) {
    const std::uint64_t choice = hash_of_both(name, edge);
    int new_pairs = 0;
    for (const std::uint64_t earlier : chosen_)
      new_pairs += pairs_.contains(hash_of_both(earlier, choice)) ? 0 : 1;
    const bool is_open = !branches[edge] || !branches[edge]->is_done;
    // Once all pairs are there, chance decides, so that the triples vary.
    const int rarity = new_pairs > 0 || chosen_.empty() ? -uses_[choice] : 0;
    const std::tuple merit{is_open, new_pairs, rarity, random_()};
    if (merit > best_merit) std::tie(best, best_merit) = std::tie(edge, merit);
  }

  const std::uint64_t choice = hash_of_both(name, best);
  for (const std::uint64_t earlier : chosen_) pairs_.insert(hash_of_both(earlier, choice));
  chosen_.push_back(choice);
  ++uses_[choice];
  if (!branches[best]) branches[best] = std::make_unique<Branch>();
  path_.push_back(branches[best].get());
  return domain.edges[best];
}

void Sweep::end_case() {
  path_.back()->is_done = true;
  for (auto branch = path_.rbegin() + 1; branch != path_.rend(); ++branch) {
    (*branch)->is_done = std::ranges::all_of(
        (*branch)->by_edge, [](const auto& next) { return next && next->is_done; });
  }
  path_ = {&root_};
  chosen_.clear();
}

Index RandomDraws::choose(const Domain& domain) {
  if (domain.name == data_argument) return data_seed(domain, random_);
  if (!domain.is_range || random_() % 3 == 0) return domain.edges[random_() % domain.edges.size()];

  // A distance from the value nearest to zero, upwards or downwards. Unsigned, since it may not
  // fit.
  const auto origin =
      static_cast<std::uint64_t>(std::clamp<Index>(0, domain.lowest, domain.highest));
  const std::uint64_t above = domain.highest - origin;
  const std::uint64_t below = origin - domain.lowest;
  const bool upwards = below == 0 || (above > 0 && random_() % 2 == 0);
  const std::uint64_t room = upwards ? above : below;
  const std::uint64_t reach = room >> (random_() % (64 - std::countl_zero(room | 1)));
  const std::uint64_t distance = random_() % (reach + 1);
  return static_cast<Index>(upwards ? origin + distance : origin - distance);
}

Index Replay::choose(const Domain& domain) {
  const auto given = given_.find(domain.name);
  if (given == given_.end()) return domain.edges.front();
  const std::string& text = given->second;
  Index value = std::ranges::find(domain.words, text) - domain.words.begin();
  if (domain.words.empty()) std::from_chars(text.data(), text.data() + text.size(), value);
  return domain.allows(value) ? value : domain.edges.front();
}

}  // namespace assay::test
