#include "judge/comparison.hpp"

#include <cmath>
#include <set>

#include "judge/pairs.hpp"
#include "statistics/distributions.hpp"
#include "statistics/summaries.hpp"

namespace assay::report {
namespace {

/// A row alone, a row over its control, a row's instability, and a scope.
constexpr double kinds_of_test = 4;

/// How surely a loss is shown, the weakest first.
enum class Evidence : std::uint8_t {
  /// With normal tails, and nothing allowed for interference or the machine's wander.
  for_doubt,
  /// With heavy tails, if the two machines are as alike as their cards.
  on_a_like_machine,
  on_any_machine
};

/// How much of the variance that is only presumed a loss must outweigh.
Variance presumed_for(Evidence evidence, const Variance& wander, double between_machines) {
  if (evidence == Evidence::for_doubt) return {};
  return wander + Variance{evidence == Evidence::on_any_machine ? between_machines : 0, known};
}

/// A doubt is the hypervisor's doing if the moved cores make up most of `all` the variance.
void blame_moved_cores(Change& change, const Variance& moved_cores, const Variance& all) {
  if (change.verdict != RowVerdict::too_noisy || 2 * moved_cores.value <= all.value) return;
  change.doubt = Doubt::moved_cores;
  change.cause = Cause::machine;
}

class Model {
 public:
  Model(const Levels& reference, const Levels& result, const Rules& rules, Against against,
        ErrorRates rates)
      : reference_(reference),
        rules_(rules),
        now_(reference.node->context, result.node->context, reference.build->context,
             result.build->context, against),
        pairs_(pair_up(reference, result, rules, against, now_)),
        rates_(rates) {
    comparison_.between_runs = pairs_.between_runs;
    const auto is_tested = [&](const Pair& pair) { return pair.after != nullptr; };
    tests_ = std::max(1.0, static_cast<double>(std::ranges::count_if(pairs_.rows, is_tested)));
  }

  Comparison compare() && {
    std::vector<std::vector<std::size_t>> members(rules_.scopes().size());
    for (std::size_t row = 0; row < rules_.size(); ++row) {
      comparison_.rows.push_back(pairs_.rows[row].after != nullptr ? change_of_row(row) : Change());
      if (pairs_.rows[row].after == nullptr || !rules_[row].is_judged || !rules_[row].is_wanted)
        continue;
      members[whole_run].push_back(row);
      members[rules_[row].scope].push_back(row);
    }
    for (std::size_t scope = 0; scope < members.size(); ++scope)
      comparison_.scopes.push_back(change_of_scope(scope, members[scope]));
    if (!members[whole_run].empty()) {
      const double variance = median_of(
          members[whole_run], [&](std::size_t row) { return comparison_.rows[row].noise.value; });
      comparison_.resolution =
          -std::expm1(-student_quantile(rates_.of_doubting / tests_, known) * std::sqrt(variance));
    }
    return std::move(comparison_);
  }

 private:
  /// The logarithm of what the machine may cost the row in a healthy run.
  [[nodiscard]] double drift_of(std::size_t row) const {
    if (now_.is_paired) return 0;
    const double seconds = pairs_.rows[row].before->seconds;
    const bool has_launched = rules_.kind(row).is_on_a_gpu && seconds >= shortest_launch_seconds;
    return std::max(log_loss(rules_.kind(row).drift),
                    has_launched ? std::log1p(launch_drift_seconds / seconds) : 0);
  }

  /// The same for its ratio to its control, of which a launch may be a smaller part.
  [[nodiscard]] double drift_unlike_the_peer(std::size_t row) const {
    const std::optional<std::size_t> control = rules_[row].control;
    if (!now_.is_another_machine || !control || pairs_.rows[*control].before == nullptr) return 0;
    return std::max(share_of_drift_unlike_the_peer * drift_of(row),
                    drift_of(row) - drift_of(*control));
  }

  /// The variance between machines, where too few of them show it, of what has this `drift`. What
  /// makes its repetitions differ, by `noise`, differs as much by machine, and never averages out.
  [[nodiscard]] double presumed_between_machines(double drift, double noise = 0) const {
    if (!now_.is_another_machine || reference_.runs >= runs_to_show_scatter) return 0;
    return std::pow(share_of_drift_between_machines * drift, 2) + noise;
  }

  [[nodiscard]] Cause cause_of(std::size_t row) const {
    const Pair& own = pairs_.rows[row];
    const double holding = share_of_a_loss_that_holds * own.log_ratio();
    if (-log_loss(own.after->interference) <= std::min(holding, -spoiling_interference))
      return Cause::interference;
    const auto control = rules_.kind(row).role == Role::native ? row : rules_[row].control;
    const bool has_control = control && pairs_.rows[*control].after != nullptr;
    if (now_.is_paired ||
        (has_control && own.log_ratio() < 0 && pairs_.rows[*control].log_ratio() > holding))
      return Cause::software;
    if (now_.is_held_back) return Cause::machine;
    // Kokkos has no part in a native row.
    const bool has_another_build =
        now_.has_another_toolchain || (now_.has_another_kokkos && !has_control);
    if (has_another_build) return now_.is_another_machine ? Cause::unknown : Cause::software;
    return has_control || now_.is_another_machine ? Cause::machine : Cause::unknown;
  }

  /// Whether more of its repetitions have sunk than the reference's noise and strays explain. The
  /// result's own wander explains nothing here, since it may be the fault.
  [[nodiscard]] bool is_unstable(std::size_t row, Evidence evidence, double allowance,
                                 double chance) const {
    const Pair& pair = pairs_.rows[row];
    if (pair.after->rate == nullptr || pair.after->interference > spoiling_interference)
      return false;
    const RepetitionPrior& usual =
        evidence == Evidence::for_doubt ? reference_.repetitions : pairs_.at_worst;
    const Variance& of_one_run = reference_.wander.shared_noise[rules_[row].scope];
    const Variance wander =
        Variance{2 * pair.before->sensitivity * of_one_run.value, of_one_run.degrees} +
        pair.wander.moved_cores + from_moving_cores(pair.after->placement);
    const Variance between = pair.others.widened(presumed_for(evidence, wander, 0));
    std::vector<float> offsets = pair.after->rate->offsets;
    if (offsets.size() < 3) return false;
    std::ranges::sort(offsets);
    const double top = std::min<double>(-pair.log_ratio(), offsets.back());
    for (std::size_t sunk = 2; sunk < offsets.size(); sunk += 1 + sunk / 4) {
      const double depth = top - offsets[sunk - 1];
      if (depth <= allowances_to_sink * allowance ||
          pair.before->level.chance_of_a_repetition_down(depth, between) >= chance)
        break;
      if (usual.chance_of(sunk, offsets.size(), depth) < chance) return true;
    }
    return false;
  }

  // The machine's drift and measured interference come off a loss first. Neither does where the
  // row has lost against its control, which had the same machine at the same time.
  [[nodiscard]] Change change_of_row(std::size_t row) const {
    const Pair& own = pairs_.rows[row];
    const double tolerance = log_loss(rules_[row].tolerance) + rounding_slack;
    const double drift = drift_of(row);
    const Level& level = own.after->level;
    Change change{RowVerdict::unchanged, Cause::none, own.log_ratio(),
                  own.others + own.wander_that_can_hide_a_loss() +
                      own.before->level.noise / own.before->level.count + level.noise / level.count,
                  std::max(tolerance, drift)};
    const double to_fail = rates_.of_failing / kinds_of_test / tests_;
    const double to_doubt = rates_.of_doubting / tests_;
    const double unlike_peer = drift_unlike_the_peer(row);
    // What the control has gained is no loss of this row.
    const double peers_gain =
        pairs_.over_control[row].after != nullptr
            ? std::max(0.0, own.log_ratio() - pairs_.over_control[row].log_ratio())
            : 0;
    const auto has_lost = [&](Evidence evidence) {
      const bool is_doubt = evidence == Evidence::for_doubt;
      const double interference = is_doubt ? 0 : log_loss(own.after->interference);
      const auto shows = [&](const Pair& pair, double excused, double its_drift) {
        return pair.after != nullptr && -pair.log_ratio() > tolerance + excused &&
               pair.chance(excused, is_doubt ? Tails::normal : Tails::heavy,
                           presumed_for(evidence, pair.wander.all(),
                                        presumed_between_machines(its_drift, pair.noise()))) <
                   (is_doubt ? to_doubt : to_fail);
      };
      return -change.log_ratio > tolerance + interference &&
             (shows(own, change.allowance - tolerance + interference, drift) ||
              shows(pairs_.over_control[row], unlike_peer + peers_gain + interference,
                    unlike_peer));
    };

    if (!rules_[row].is_judged) {
      change.verdict = RowVerdict::shown_only;
    } else if (has_lost(Evidence::on_any_machine)) {
      change.verdict = RowVerdict::slower;
    } else if (is_unstable(row, Evidence::on_any_machine, change.allowance, to_fail)) {
      change.verdict = RowVerdict::unstable;
    } else if (has_lost(Evidence::for_doubt)) {
      change.verdict = RowVerdict::too_noisy;
      change.doubt = has_lost(Evidence::on_a_like_machine) ? Doubt::other_machine : Doubt::noise;
    } else if (is_unstable(row, Evidence::for_doubt, change.allowance, to_fail)) {
      change.verdict = RowVerdict::too_noisy;
      change.doubt = Doubt::strays;
    } else if (std::sqrt(change.noise.value) + log_loss(own.before->interference) >
               change.allowance + std::max(0.0, change.log_ratio / deviations_of_a_sure_gain)) {
      change.verdict = RowVerdict::too_noisy;
    } else if (-change.log_ratio > tolerance) {
      change.verdict = RowVerdict::drifted;
    } else if (change.log_ratio > change.allowance && 1 - own.chance(0, Tails::heavy) < to_fail) {
      change.verdict = RowVerdict::faster;
    }
    if (change.verdict < RowVerdict::too_noisy || change.doubt != Doubt::unseen_loss)
      change.cause = cause_of(row);
    // Another machine may slow a row and spare its control.
    if (change.doubt == Doubt::other_machine && change.cause == Cause::software)
      change.cause = Cause::unknown;
    if (change.verdict == RowVerdict::too_noisy &&
        std::max(own.before->interference, own.after->interference) > spoiling_interference)
      change.cause = Cause::interference;
    blame_moved_cores(change, own.wander.moved_cores, change.noise);
    return change;
  }

  // The noisier a machine, the more of its noise the rows of a family share, and only families
  // average that out.
  [[nodiscard]] Change change_of_scope(std::size_t scope,
                                       const std::vector<std::size_t>& rows) const {
    if (rows.empty() || (scope != whole_run && rows.size() < least_rows_in_scope)) return {};
    const auto middle = [&](const auto& figure_of) { return median_of(rows, figure_of); };
    std::set<std::size_t> families;
    for (const std::size_t row : rows) families.insert(rules_[row].scope);
    const Variance within{middle([&](std::size_t row) {
                            return pairs_.rows[row].before->level.error.value +
                                   pairs_.rows[row].after->level.error.value;
                          }),
                          middle([&](std::size_t row) {
                            return pairs_.rows[row].after->level.error.degrees;
                          }) * static_cast<double>(rows.size())};
    const Variance between{
        std::lerp(1 / std::sqrt(static_cast<double>(rows.size())), 1.0,
                  noisiness_of(comparison_.between_runs)) *
                pairs_.beyond_places(comparison_.between_runs) +
            (pairs_.between_places + least_between_runs).value +
            middle([&](std::size_t row) { return pairs_.rows[row].own_scatter.value; }),
        known};
    const Variance of_median = within / (static_cast<double>(rows.size()) / median_inefficiency);
    Change change{RowVerdict::unchanged, Cause::none,
                  middle([&](std::size_t row) { return pairs_.rows[row].log_ratio(); }),
                  of_median + between / static_cast<double>(families.size()),
                  middle([&](std::size_t row) { return comparison_.rows[row].allowance; })};
    const auto usual = [&](Variance WanderBetween::* part) {
      return Variance{
          middle([&](std::size_t row) { return (pairs_.rows[row].wander.*part).value; }),
          middle([&](std::size_t row) { return (pairs_.rows[row].wander.*part).degrees; })};
    };
    // Other work differs from family to family.
    const Variance wander =
        usual(&WanderBetween::shared_noise) + usual(&WanderBetween::moved_cores) +
        usual(&WanderBetween::other_work) / static_cast<double>(families.size());
    // What another machine does to the rows that drift, it may do to all of them at once.
    const double between_machines =
        presumed_between_machines(middle([&](std::size_t row) { return drift_of(row); }));
    const auto has_lost = [&](Evidence evidence) {
      const bool is_doubt = evidence == Evidence::for_doubt;
      const Tails tails = is_doubt ? Tails::normal : Tails::heavy;
      const double rate = is_doubt ? rates_.of_doubting : rates_.of_failing / kinds_of_test;
      const double excess = middle([&](std::size_t row) {
        return -pairs_.rows[row].log_ratio() - comparison_.rows[row].allowance -
               (is_doubt ? 0 : log_loss(pairs_.rows[row].after->interference));
      });
      const double tolerance =
          middle([&](std::size_t row) { return log_loss(rules_[row].tolerance); });
      const Variance noise = change.noise.widened(presumed_for(evidence, wander, between_machines));
      return rows.size() >= least_rows_in_scope && excess > 0 &&
             chance_of_exceeding(excess + tolerance, noise, tails) <
                 rate / 2 /
                     static_cast<double>(scope == whole_run ? 1 : rules_.scopes().size() - 1);
    };
    if (has_lost(Evidence::on_any_machine)) {
      change.verdict = RowVerdict::slower;
    } else if (has_lost(Evidence::for_doubt)) {
      change.verdict = RowVerdict::too_noisy;
      change.doubt = has_lost(Evidence::on_a_like_machine) ? Doubt::other_machine : Doubt::noise;
    } else {
      return change;
    }
    std::vector<Cause> causes;
    for (const std::size_t row : rows) {
      if (pairs_.rows[row].log_ratio() <= change.log_ratio) causes.push_back(cause_of(row));
    }
    change.cause =
        std::ranges::max({Cause::unknown, Cause::software, Cause::machine, Cause::interference}, {},
                         [&](Cause cause) { return std::ranges::count(causes, cause); });
    blame_moved_cores(change, usual(&WanderBetween::moved_cores), change.noise + wander);
    return change;
  }

  const Levels& reference_;
  const Rules& rules_;
  Circumstances now_;
  Pairs pairs_;
  ErrorRates rates_;
  double tests_ = 1;
  Comparison comparison_;
};

}  // namespace

Comparison hold_against(const Levels& reference, const Levels& result, const Rules& rules,
                        Against against, ErrorRates rates) {
  return Model(reference, result, rules, against, rates).compare();
}

}  // namespace assay::report
