#include "harness/measure/core_watch.hpp"

#include <fmt/format.h>
#include <sched.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <fstream>
#include <vector>

#include "judge/thresholds.hpp"
#include "statistics/summaries.hpp"

namespace assay::bench {
namespace {

// Each of these loops takes about 5 us. Their empty assembly keeps every value in a register.

/// Each product waits for the last, so only the clock sets its time.
void multiply_in_a_chain() {
  std::uint64_t product = 3;
  for (int step = 0; step < 5'000; ++step) {
    asm volatile("" : "+r"(product));
    product *= product;
  }
}

/// It would fill all of a core's adders.
void add_side_by_side() {
  std::uint64_t term = 1, a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0;
  const auto add = [&] {
    asm volatile(""
                 : "+r"(term), "+r"(a), "+r"(b), "+r"(c), "+r"(d), "+r"(e), "+r"(f), "+r"(g),
                   "+r"(h));
    a += term, b += term, c += term, d += term, e += term, f += term, g += term, h += term;
  };
  for (int step = 0; step < 2'500; ++step) add(), add(), add(), add();
}

double seconds_of(void (*loop)()) {
  const auto start = std::chrono::steady_clock::now();
  loop();
  // A coarse clock may not have moved.
  return std::max(1e-9,
                  std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
}

}  // namespace

CoreProbe probe_this_core() {
  double chain = HUGE_VAL;
  std::vector<double> additions(5);
  for (double& seconds : additions) {
    chain = std::min(chain, seconds_of(multiply_in_a_chain));
    seconds = seconds_of(add_side_by_side);
  }
  return {sched_getcpu(), report::median(std::move(additions)) / chain};
}

void CoreWatch::Cpu::add(double slowness) {
  ++seen[std::lround(100 * std::log(slowness))];
  ++probes;
}

double CoreWatch::Cpu::slowness_when_alone() const {
  auto level = seen.begin();
  const double lucky = report::share_of_lucky_probes * static_cast<double>(probes);
  for (std::size_t passed = level->second; static_cast<double>(passed) < lucky;)
    passed += (++level)->second;
  return std::exp(static_cast<double>(level->first) / 100);
}

CoreWatch::Cpu& CoreWatch::cpu(int number) {
  const auto [entry, is_new] = cpus_.try_emplace(number, Cpu{fmt::to_string(number)});
  if (is_new) {
    std::ifstream(cpus_folder_ / fmt::format("cpu{}/topology/thread_siblings_list", number)) >>
        entry->second.core;
  }
  return entry->second;
}

std::set<int> CoreWatch::shared_cpus() {
  if (!machine_.probe_cores) return {};
  const std::vector<CoreProbe> probes = machine_.probe_cores();
  std::map<std::string, int> own_threads;
  for (const CoreProbe& probe : probes) ++own_threads[cpu(probe.cpu).core];
  std::set<int> shared;
  for (const auto& [number, slowness] : probes) {
    Cpu& probed = cpu(number);
    if (own_threads[probed.core] > 1) continue;
    probed.add(slowness);
    if (slowness > (1 + report::slowing_that_shows_a_neighbour) * probed.slowness_when_alone())
      shared.insert(number);
  }
  return shared;
}

bool CoreWatch::has_had_a_neighbour() {
  return std::ranges::any_of(shared_cpus(),
                             [&](int number) { return shared_at_the_start_.contains(number); });
}

}  // namespace assay::bench
