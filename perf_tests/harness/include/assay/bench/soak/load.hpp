#pragma once

// The load of --assay_soak, as a row.

#include <array>
#include <bit>
#include <sstream>

#include "assay/bench/family.hpp"
#include "assay/bench/soak/pass.hpp"
#include "assay/format/keys.hpp"

namespace assay::bench::soak {

template <class Exec>
class Load {
 public:
  /// `words` is rounded up to whole teams.
  explicit Load(Index words, Steps steps = {})
      : words_(Kokkos::view_alloc(Kokkos::WithoutInitializing, "assay::soak::words"),
               detail::round_up(words, Index{Shape<Exec>::words_of_a_team})),
        steps_(steps) {
    Kokkos::parallel_for("assay::soak::fill", detail::Range<Exec>(0, std::ssize(words_)),
                         FillWords{words_.data(), key_});
  }

  [[nodiscard]] const Kokkos::View<Word*, Exec>& words() const { return words_; }

  /// Each has another pattern.
  template <class Saboteur = Harmless>
  void pass(const Saboteur& saboteur = {}) {
    using Sizes = Shape<Exec>;
    const Word earlier_key = key_;
    key_ = pattern(++passes_, key_ * golden_ratio);
    const Index teams = std::ssize(words_) / Sizes::words_of_a_team;
    const Witness witness{wrong_.data()};
    Kokkos::TeamPolicy<Exec> policy(static_cast<int>(teams), Sizes::team_size);
    policy.set_scratch_size(0, Kokkos::PerTeam(sizeof(Word) * (Sizes::words_of_a_team + 1)));
    Kokkos::parallel_for("assay::soak::pass", policy,
                         Pass<Exec, Saboteur>{words_.data(), sums_.data(), earlier_key, key_,
                                              steps_, witness, saboteur});
    Kokkos::parallel_for(
        "assay::soak::check_sums", detail::Range<Exec>(0, Sizes::cells),
        CheckSums{sums_.data(), Sizes::cells, teams * Sizes::team_size, key_, witness});
  }

  /// What has been wrong since the last call.
  WrongValues take_wrong_values() {
    WrongValues wrong{};
    Kokkos::deep_copy(wrong, wrong_);
    if (wrong.count > 0) Kokkos::deep_copy(wrong_, WrongValues{});
    return wrong;
  }

 private:
  Kokkos::View<Word*, Exec> words_;
  Kokkos::View<Word*, Exec> sums_{"assay::soak::sums", Shape<Exec>::cells};
  Kokkos::View<WrongValues, Exec> wrong_{"assay::soak::wrong"};
  Steps steps_;
  Index passes_ = 0;
  Word key_ = 0;
};

/// `unit` is what the backend's units are called.
inline std::string describe(const WrongValues& wrong, const char* unit) {
  constexpr std::array places{"main memory at byte ", "on-chip memory, in the copy of byte ",
                              "arithmetic on doubles, in sum ", "arithmetic on floats, in sum ",
                              "atomics, in cell "};
  const bool is_memory = wrong.part <= Part::on_chip_memory;
  const Word flipped = wrong.got ^ wrong.expected;
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text << places.at(static_cast<std::size_t>(wrong.part)) << wrong.place * (is_memory ? 8 : 1);
  if (wrong.unit >= 0) text << " on " << unit << ' ' << wrong.unit;
  text << std::hex << ": 0x" << wrong.got << ", expected 0x" << wrong.expected;
  if (std::has_single_bit(flipped)) {
    text << std::dec << " (bit " << std::countr_zero(flipped) << " differs)";
  } else {
    text << " (bits 0x" << flipped << " differ)" << std::dec;
  }
  if (wrong.count > 1) text << ", and " << wrong.count - 1 << " more in that pass";
  return text.str();
}

template <class Exec>
Trial every_value_checked(Load<Exec>& load, RunVariant run) {
  const auto last = std::make_shared<WrongValues>();
  return {.poison = {},
          .run = std::move(run),
          .check =
              [&load, last] {
                *last = load.take_wrong_values();
                const char* const unit = detail::is_host<Exec> ? "core" : "multiprocessor";
                return last->count > 0 ? Fault(describe(*last, unit)) : Fault();
              },
          .counters =
              [last] {
                std::map<std::string, double> counters;
                if (last->count > 0 && last->unit >= 0) {
                  counters[format::counter::faulty_unit] = last->unit;
                  counters[format::counter::units] = count_units(Exec());
                }
                return counters;
              }};
}

/// On a GPU with memory of its own, it takes most of that. The free memory differs from run to run,
/// but the row's name must not.
template <class Exec>
void add_load(Family& family) {
  constexpr Index percent_of_a_gpu = 90;
  const Machine& machine = family.sizes().machine();
  const bool takes_most = !machine.uses_host_memory && !family.sizes().are_given();
  const Index words = detail::round_up(
      takes_most ? static_cast<Index>(machine.available_bytes) / 100 * percent_of_a_gpu / 8
                 : family.sizes().out_of_cache(Index{1} << 25, sizeof(Word), sizeof(Word)),
      Index{Shape<Exec>::words_of_a_team});
  const Operation<Load<Exec>> load{.name = "load",
                                   .type = takes_most ? "percent" : "uint64",
                                   .size = takes_most ? percent_of_a_gpu : words,
                                   .work = bytes(16 * words),
                                   .footprint = 8 * static_cast<double>(words),
                                   .inputs = made_from<Load<Exec>>(words),
                                   .reference = every_value_checked<Exec>,
                                   .drift = 0.1,  // At their power limit, healthy cards differ.
                                   .has_peak = false};
  family.add(load, variants::kokkos(), [](Load<Exec>& data) { data.pass(); });
}

}  // namespace assay::bench::soak
