// A benchmark validates only the kind of store that is faster on its machine, so both are run here.

#include <assay/backend/spaces.hpp>

#include <map>
#include <utility>
#include <vector>

#include "assay/bench/stream/tuned_host.hpp"
#include "families/stream/data.hpp"
#include "support/backends.hpp"

namespace assay::test {
namespace {

using bench::Stores;

template <class Op, class T, class Exec>
void expect_right_with_either_kind(const bench::StreamData<T, Exec>& data) {
  for (const Stores stores : {Stores::streaming, Stores::ordinary}) {
    const bench::Trial trial = bench::writing<Exec>(data.out, bench::StreamExpected<T, Op>(), [&] {
      bench::run_on_host(Exec(), data.template stream<Op>(), stores);
    });
    trial.poison();
    trial.run();
    EXPECT_EQ(trial.check(), std::nullopt)
        << Op::name << (stores == Stores::streaming ? ", streaming" : ", ordinary");
  }
}

ASSAY_TEST_SUITE(StreamStores, BackendsAndReals);

TYPED_TEST(StreamStores, WriteEveryElementOfArraysBeyondTheCache) {
  using Exec = typename TypeParam::Exec;
  using T = typename TypeParam::T;
  if constexpr (detail::is_host<Exec>) {
    const Index cached = Exec().concurrency() * (backend::cpu::private_cache_bytes() / sizeof(T));
    const bench::StreamData<T, Exec> data(cached + 4099);
    expect_right_with_either_kind<bench::Set>(data);
    expect_right_with_either_kind<bench::Copy>(data);
    expect_right_with_either_kind<bench::Triad>(data);
  } else {
    GTEST_SKIP() << "A GPU has one kind of store, which the benchmarks validate.";
  }
}

TEST(FasterStores, AreThoseWithTheBestRun) {
  const auto faster = [](const std::vector<double>& streaming,
                         const std::vector<double>& ordinary) {
    std::map<Stores, std::size_t> runs;
    return bench::faster_stores([&](Stores stores) {
      return (stores == Stores::streaming ? streaming : ordinary).at(runs[stores]++);
    });
  };
  EXPECT_EQ(faster({9, 1, 9}, {2, 2, 2}), Stores::streaming);
  EXPECT_EQ(faster({2, 2, 2}, {9, 1, 9}), Stores::ordinary);
}

TEST(FasterStores, AreNotChargedForTheLinesThatTheOtherKindLeftInTheCache) {
  Stores last = Stores::ordinary;
  const auto seconds_of = [&](Stores stores) {
    const bool follows_ordinary = std::exchange(last, stores) == Stores::ordinary;
    return stores == Stores::ordinary ? 2.0 : follows_ordinary ? 2.1 : 1.0;
  };
  EXPECT_EQ(bench::faster_stores(seconds_of), Stores::streaming);
}

}  // namespace
}  // namespace assay::test
