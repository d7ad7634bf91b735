// A benchmark validates only the kind of store that is fastest on its machine, so all are run here.

#include <assay/backend/spaces.hpp>

#include <array>
#include <utility>
#include <vector>

#include "assay/bench/stream/tuned_host.hpp"
#include "families/stream/data.hpp"
#include "support/backends.hpp"

namespace assay::test {
namespace {

using bench::Stores;

template <class Op, class T, class Exec>
void expect_right_with_each_kind(const bench::StreamData<T, Exec>& data) {
  for (const Stores stores : {Stores::streaming, Stores::prefetched, Stores::plain}) {
    const bench::Trial trial = bench::writing<Exec>(data.out, bench::StreamExpected<T, Op>(), [&] {
      bench::run_on_host(Exec(), data.template stream<Op>(), stores);
    });
    trial.poison();
    trial.run();
    EXPECT_EQ(trial.check(), std::nullopt) << Op::name << ", kind " << static_cast<int>(stores);
  }
}

ASSAY_TEST_SUITE(StreamStores, BackendsAndReals);

TYPED_TEST(StreamStores, WriteEveryElementOfArraysBeyondTheCache) {
  using Exec = typename TypeParam::Exec;
  using T = typename TypeParam::T;
  if constexpr (detail::is_host<Exec>) {
    const Index cached = Exec().concurrency() * (backend::cpu::private_cache_bytes() / sizeof(T));
    const bench::StreamData<T, Exec> data(cached + 4099);
    expect_right_with_each_kind<bench::Set>(data);
    expect_right_with_each_kind<bench::Copy>(data);
    expect_right_with_each_kind<bench::Triad>(data);
  } else {
    GTEST_SKIP() << "A GPU has one kind of store, which the benchmarks validate.";
  }
}

/// Each kind has the seconds of its runs in a row, and starts again after a run of another.
Stores fastest_of(const std::vector<double>& streaming, const std::vector<double>& prefetched,
                  const std::vector<double>& plain) {
  const std::array seconds{streaming, prefetched, plain};
  Stores last = Stores::streaming;
  std::size_t runs = 0;
  return bench::fastest_stores([&](Stores stores) {
    if (std::exchange(last, stores) != stores) runs = 0;
    return seconds.at(static_cast<std::size_t>(stores)).at(runs++);
  });
}

TEST(FastestStores, AreThoseWithTheBestRun) {
  EXPECT_EQ(fastest_of({9, 1, 9}, {2, 2, 2}, {3, 3, 3}), Stores::streaming);
  EXPECT_EQ(fastest_of({2, 2, 2}, {9, 1, 9}, {3, 3, 3}), Stores::prefetched);
  EXPECT_EQ(fastest_of({2, 2, 2}, {3, 3, 3}, {9, 9, 1}), Stores::plain);
}

// As when setting 120 MB on a Xeon with 105 MiB of cache.
TEST(FastestStores, AreChosenOnceTheCacheHasSettled) {
  EXPECT_EQ(fastest_of({1.56e-3, 0.82e-3, 0.85e-3, 0.86e-3, 0.86e-3, 0.86e-3, 0.86e-3, 0.86e-3},
                       {1.2e-3, 1.56e-3, 1.25e-3, 1.13e-3, 0.77e-3, 0.66e-3, 0.58e-3, 0.58e-3},
                       std::vector(8, 1e-3)),
            Stores::prefetched);
}

}  // namespace
}  // namespace assay::test
