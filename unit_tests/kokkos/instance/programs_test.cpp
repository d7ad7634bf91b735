// Programs of launches, copies, reductions and fences on several instances, which come and go. Each
// waits only where it must, so they give what a serial program would.

#include <future>
#include <numeric>
#include <span>
#include <utility>

#include "kokkos/support/instances.hpp"

namespace assay::test::instance {
namespace {

#ifdef KOKKOS_ENABLE_THREADS  // That backend, which others use to copy, serves only the main
                              // thread.
constexpr bool may_leave_the_main_thread = false;
#else
constexpr bool may_leave_the_main_thread = true;
#endif

struct AddUp {
  std::uint64_t* cells;
  KOKKOS_FUNCTION void operator()(Index i, std::uint64_t& sum) const { sum += cells[i]; }
};

struct Accumulate {
  const std::uint64_t* in;
  std::uint64_t* out;
  KOKKOS_FUNCTION void operator()(Index i, std::uint64_t& sum, bool is_final) const {
    sum += in[i];
    if (is_final) out[i] = sum;
  }
};

template <class Exec>
class StepsOnInstances {
 public:
  StepsOnInstances(Case& c, Index length)
      : c_(c), length_(length), model_(rows * length, 1), cells_(c, model_), spare_(c, 2, 0) {}

  void take_step(int step) {
    const std::string number = std::to_string(step);
    const std::string_view action =
        c_.word("step" + number,
                {"nothing", "launch", "copy", "fill", "sum", "scan", "read", "end_instance"});
    if (action == "nothing") return;
    const Index on = c_.one_of("on" + number, {0, 1, 2});
    if (action == "end_instance") {
      std::ranges::replace(users_, on, ended);
      instances_[on] = new_instance<Exec>();
      return;
    }
    const Index to = c_.one_of("row" + number, {0, 1, 2}), from = (to + 1) % rows;
    hand_over(to, on, "wait" + number);
    if (action == "copy" || action == "sum" || action == "scan")
      hand_over(from, on, "wait_for_source" + number);
    const bool leaves =
        may_leave_the_main_thread && c_.word("thread" + number, {"main", "other"}) == "other";
    std::async(leaves ? std::launch::async : std::launch::deferred, [&] {
      run(action, instances_[on], to, from, step);
    }).get();
  }

  void check() const { expect_equal("the cells", cells_.read(), model_); }

 private:
  using Cell = std::uint64_t;
  static constexpr Index rows = 3;
  /// In the place of the instance that used a row last.
  static constexpr Index nobody = -1, ended = -2;

  /// Waits, in one of the ways that Kokkos documents, for any other instance that uses the row.
  void hand_over(Index row, Index to, const std::string& argument) {
    const Index user = std::exchange(users_[row], to);
    if (user == nobody || user == to) return;
    const std::string_view wait =
        user == ended ? c_.word(argument, {"global_fence", "deep_copy"})
                      : c_.word(argument, {"global_fence", "deep_copy", "own_fence", "reduction"});
    if (wait == "global_fence") Kokkos::fence();
    if (wait == "deep_copy")
      Kokkos::deep_copy(Unmanaged<Cell*, Exec>(spare_.data(), 1),
                        Unmanaged<Cell*, Exec>(spare_.data() + 1, 1));
    if (wait == "own_fence") instances_[user].fence();
    if (Cell sum = 0; wait == "reduction")
      Kokkos::parallel_reduce("assay::test::wait", Range<Exec>(instances_[user], 0, 1),
                              AddUp{spare_.data()}, sum);
  }

  void run(std::string_view action, const Exec& instance, Index to, Index from, int step) {
    const Unmanaged<Cell*, Exec> out(cells_.data() + to * length_, length_),
        in(cells_.data() + from * length_, length_);
    const std::span<Cell> model_out(&model_[to * length_], length_),
        model_in(&model_[from * length_], length_);
    const Range<Exec> range(instance, 0, length_);
    if (action == "launch") {
      Kokkos::parallel_for("assay::test::step", range, SlowStep{out.data(), step});
      for (Cell& cell : model_out) cell = 3 * cell + step;
    } else if (action == "copy") {
      Kokkos::deep_copy(instance, out, in);
      std::ranges::copy(model_in, model_out.begin());
    } else if (action == "fill") {
      Kokkos::deep_copy(instance, out, step % 2);  // Kokkos has another way to write zeros.
      std::ranges::fill(model_out, step % 2);
    } else if (action == "sum") {
      Kokkos::parallel_reduce("assay::test::sum", range, AddUp{in.data()},
                              Unmanaged<Cell, Exec>(out.data()));
      model_out[0] = std::reduce(model_in.begin(), model_in.end());
    } else if (action == "scan") {
      Kokkos::parallel_scan("assay::test::scan", range, Accumulate{in.data(), out.data()});
      std::inclusive_scan(model_in.begin(), model_in.end(), model_out.begin());
    } else {
      Cell sum = 0;
      Kokkos::parallel_reduce("assay::test::sum", range, AddUp{out.data()}, sum);
      expect_equal("a sum on the way", sum, std::reduce(model_out.begin(), model_out.end()));
    }
  }

  Case& c_;
  Index length_;
  std::vector<Cell> model_;
  Array<Cell> cells_, spare_;
  Exec instances_[3] = {Exec(), new_instance<Exec>(), new_instance<Exec>()};
  Index users_[rows] = {nobody, nobody, nobody};
};

ASSAY_TEST_SUITE(KokkosInstancePrograms, Backends);

ASSAY_PROPERTY(KokkosInstancePrograms, GiveWhatASerialProgramWould, 60) {
  StepsOnInstances<Exec> program(c, c.between("length", 1, 30'000, {1, 30'000}));
  for (int step = 1, steps = static_cast<int>(c.between("steps", 1, 12, {4, 12})); step <= steps;
       ++step)
    program.take_step(step);
  program.check();
}

}  // namespace
}  // namespace assay::test::instance
