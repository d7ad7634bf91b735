#pragma once

// Every figure that decides a verdict. docs/statistics.md describes the model that they are part
// of.

#include <cstddef>

namespace assay::report {

// What is asked.

/// The share of its rate that a row may lose, unless --tolerance says otherwise.
inline constexpr double default_tolerance = 0.05;
/// So that 95 against 100 is within a tolerance of 5%, however the division rounds.
inline constexpr double rounding_slack = 1e-9;

/// How often noise alone may make a whole verdict FAIL, and how often UNSURE.
struct ErrorRates {
  double of_failing;
  double of_doubting;
};
inline constexpr ErrorRates errors_of_a_comparison{0.01, 0.01};
/// A fleet has so many rows that its tests lie far out in the tails, which the model understates up
/// to fivefold. So it takes the first figure to keep a fleet's false failures under 1 in 20.
inline constexpr ErrorRates errors_of_a_fleet{0.01, 0.05};

// Noise within a run.

/// The deviation of a repetition where too few rows show it, and its degrees of freedom.
inline constexpr double presumed_deviation = 0.02;
inline constexpr double presumed_degrees = 2;
/// Strays are presumed rare, as if one had been seen in this many repetitions.
inline constexpr double presumed_steady_repetitions = 500;
/// The mean logarithm of a stray's distance. Disturbances slow a row far more often than they speed
/// it.
inline constexpr double stray_distance = 0.4;
inline constexpr double share_of_strays_down = 0.9;
/// A repetition has sunk if it is this many allowances down.
inline constexpr double allowances_to_sink = 2;

// Noise between runs and between cards.

/// The least deviation of the difference between two runs. An idle GPU shows about half of it.
inline constexpr double least_deviation_between_runs = 0.005;
/// That noise has Student's distribution, whose tails grow heavier as a machine gets noisier. Its
/// degrees of freedom go from the first figure to the second, and are halfway at that deviation.
inline constexpr double degrees_on_a_quiet_machine = 14;
inline constexpr double degrees_on_a_noisy_machine = 5;
inline constexpr double deviation_halfway_to_noisy = 0.08;
/// Fewer rows can't tell the noise between two runs from the changes in some of them.
inline constexpr std::size_t rows_to_show_scatter = 30;
/// Fewer nodes or nights can't show the scatter of one row.
inline constexpr std::size_t runs_to_show_scatter = 5;
/// Of the difference between two healthy GPUs of one kind. Their rows differ by up to three times
/// that.
inline constexpr double deviation_between_cards = 0.018;
/// Of the difference between two processes on one host. Each keeps much of its place in the memory
/// from round to round, so timing them in turns does not average that out.
inline constexpr double deviation_between_processes = 0.018;
/// A launch and its fence take about 10 us, and up to this much more in one healthy server than in
/// another. What takes less than the second figure has waited for no kernel.
inline constexpr double launch_drift_seconds = 2.5e-6;
inline constexpr double shortest_launch_seconds = 3e-6;
/// Another machine moves a row and its native peer alike, but for this share of the row's drift.
inline constexpr double share_of_drift_unlike_the_peer = 0.25;
/// A row that drifts also differs from machine to machine. Until enough of them show by how much,
/// the deviation is presumed to be this share of its drift.
inline constexpr double share_of_drift_between_machines = 1.0 / 3;
/// The native row has held if it lost less than this share of what the row beside it did.
inline constexpr double share_of_a_loss_that_holds = 0.5;
/// A row that has gained this many deviations has not lost, however noisy it is.
inline constexpr double deviations_of_a_sure_gain = 3;
/// Fewer rows are only judged one by one, and not as a family.
inline constexpr std::size_t least_rows_in_scope = 4;

// The machine's wander.

/// The correlation of an operation's variants from round to round, and its degrees of freedom. A
/// run whose rows have no variants has only this.
inline constexpr double presumed_correlation = 0.5;
inline constexpr double presumed_degrees_of_correlation = 5;
/// Of the correlation that a run shows, only what lies so many deviations beyond chance counts.
inline constexpr double deviations_of_a_sure_correlation = 2;
/// Of a family's level, if other work met each core in as many turns as make a run disturbed. Below
/// that, the variance is in proportion. On a shared server, a family can run at half its rate for a
/// whole run.
inline constexpr double deviation_of_a_disturbed_run = 0.2;
/// The deviation of a row's level, for each unit by which the logarithm of its cores' handoff has
/// moved. A row that does nothing but hand lines on moves as far as the handoff, and one that is
/// bound by the memory less than half as far.
inline constexpr double deviation_for_a_moved_handoff = 1.0 / 3;
/// A host's row is at the edge of the cache unless it is memory-sized, or takes under this share of
/// the cache. There, a small change in what the cache keeps is a large one in the rate, and the
/// deviation of its wander is so many times its family's.
inline constexpr double least_share_at_the_edge = 0.125;
inline constexpr double wander_at_the_edge = 4;

// Interference.

/// A timing is spoiled if other work took more than this share of it.
inline constexpr double spoiling_interference = 0.02;
/// Processes get a GPU by turns, and the two hardware threads of a core share its units.
inline constexpr double share_lost_to_a_neighbour = 0.5;
/// A core has a neighbour if its probe is this much slower than when it is alone. On a Zen 5,
/// probes of a free core agree within 3%, and a neighbour slows them by 12% to 100%.
inline constexpr double slowing_that_shows_a_neighbour = 0.07;
/// A core is taken to be alone in its fastest probes, but for this share that may be mistimed.
inline constexpr double share_of_lucky_probes = 0.01;
/// The counts are coarse, and can exceed a short timing.
inline constexpr double most_interference = 0.9;
/// A run was disturbed if this share of its timings was spoiled.
inline constexpr double spoiled_share_that_disturbs = 0.25;
/// A row needs more repetitions while its margin of error is above this share of its tolerance.
inline constexpr double wanted_margin_share = 0.4;
/// The ratio of two rows is printed only if the standard error of its logarithm is below this.
inline constexpr double widest_error_of_a_ratio = 0.15;

// The GPU.

/// A row is memory-sized if the cache holds at most this share of the bytes that it moves.
inline constexpr double largest_cached_share = 0.25;
/// For a file that does not state its device's cache.
inline constexpr double usual_cache_bytes = 64 << 20;
/// Below these shares of what it can do, a GPU is held back. Under full load, a healthy one gives
/// up some of its SM clock to stay within its power.
inline constexpr double least_share_of_power_limit = 0.98;
inline constexpr double least_share_of_sm_clock = 0.8;
inline constexpr double least_share_of_memory_clock = 0.95;

// Soaks.

/// A row's stretches are judged in so many parts, four to a quarter. With fewer than the second
/// figure, a soak can't tell whether its rate sinks.
inline constexpr std::size_t parts_of_a_soak = 16;
inline constexpr std::size_t least_stretches = 8;
/// Faults cluster on one multiprocessor if chance would put so many on one less often than this.
inline constexpr double chance_of_a_cluster = 0.01;

// Fleets and histories.

/// It takes this many nodes to tell which one is slow.
inline constexpr std::size_t least_peers = 3;
/// More add nothing to what is known of the usual node.
inline constexpr std::size_t most_peers = 400;
/// Two clusters of nodes are this many of the slower one's deviations apart.
inline constexpr double least_separation = 5;
/// A faster cluster with under this share of the nodes, or with only one, may be the oddity.
inline constexpr double least_fast_share = 0.02;
/// So many hosts in a row may share a rack's fault.
inline constexpr std::size_t least_hosts_together = 4;
/// A level of a history is known from up to so many runs.
inline constexpr std::size_t runs_in_a_level = 10;
/// A history may have a larger run now and then, beside which a usual one has this share of rows.
inline constexpr double least_share_of_a_larger_run = 0.5;
/// A fault that has set in so many times within so many runs will be back.
inline constexpr std::size_t onsets_that_recur = 2;
inline constexpr std::size_t runs_in_which_faults_recur = 30;
/// A step or a creep of under this share of the tolerance is not worth a line.
inline constexpr double least_notable_share = 1.0 / 3;
/// Runs that start within so many seconds are taken to be of different nodes, if they say so.
inline constexpr long long seconds_side_by_side = 3600;
/// A node has stopped reporting if it has missed this many of its usual intervals.
inline constexpr double intervals_of_silence = 2.5;

}  // namespace assay::report
