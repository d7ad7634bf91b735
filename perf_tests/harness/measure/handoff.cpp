// A hypervisor may move a virtual machine's cores at any time, and does not tell it. How far apart
// they are shows in the time that one takes to read what another has just written.

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "assay/bench/machine.hpp"
#include "assay/testing/proc_file.hpp"
#include "statistics/summaries.hpp"

namespace assay::bench {
namespace {

/// Each link names the next, so a reader waits for one before it can ask for another. They lie far
/// enough apart, and in an order that is odd enough, that no prefetcher helps it.
class Chain {
 public:
  /// By the theorem of Hull and Dobell, these numbers lead through all the links.
  void write() {
    for (std::size_t link = 0; link < length; ++link) links_[link].next = (77 * link + 31) % length;
  }

  [[nodiscard]] double nanoseconds_to_read_a_link() const {
    const auto start = std::chrono::steady_clock::now();
    for (std::size_t step = 0, link = 0; step < length; ++step) link = links_[link].next;
    const std::chrono::duration<double, std::nano> taken = std::chrono::steady_clock::now() - start;
    // A coarse clock may not have moved.
    return std::max(1.0, taken.count()) / length;
  }

 private:
  static constexpr std::size_t length = 128;
  struct alignas(256) Link {
    volatile std::size_t next = 0;
  };
  std::array<Link, length> links_;
};

}  // namespace

bool is_a_virtual_machine(const std::filesystem::path& cpuinfo) {
  return suite::proc_field(cpuinfo, "flags").find("hypervisor") != std::string::npos;
}

std::function<double()> handoff_timer(std::size_t threads, OnEachThread on_each_thread) {
  if (threads < 2) return no_handoff;
  return [chains = std::make_shared<std::vector<Chain>>(threads),
          on_each_thread = std::move(on_each_thread)] {
    // An interrupt spoils one try, but hardly all three.
    std::vector<double> least(chains->size(), HUGE_VAL);
    for (int attempt = 0; attempt < 3; ++attempt) {
      on_each_thread([&](std::size_t thread) { (*chains)[thread].write(); });
      on_each_thread([&](std::size_t thread) {
        const Chain& of_the_next = (*chains)[(thread + 1) % chains->size()];
        least[thread] = std::min(least[thread], of_the_next.nanoseconds_to_read_a_link());
      });
    }
    return report::mean(least);
  };
}

}  // namespace assay::bench
