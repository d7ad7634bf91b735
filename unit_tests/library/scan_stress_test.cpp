#include <assay/reduce.hpp>
#include <assay/scan.hpp>

#include <thread>

#include "assay/testing/gpu.hpp"
#include "assay/testing/host_memory.hpp"
#include "assay/testing/scan_data.hpp"
#include "support/backends.hpp"
#include "support/matchers.hpp"
#include "support/scan_lengths.hpp"

namespace assay::test {
namespace {

#ifdef __OPTIMIZE__
constexpr bool optimized = true;
#else
constexpr bool optimized = false;
#endif

template <class Exec>
using Sums = suite::ScanData<Index, suite::RunningSum, Exec>;

/// What an exclusive scan of Sums from `init` gives.
struct SumsFrom {
  Index init;
  suite::RunningSum sums{0};
  KOKKOS_FUNCTION Index operator()(Index i) const { return init + (i == 0 ? 0 : sums(i - 1)); }
};

/// Bytes that wrap, so that 2^31 of them take little memory. Their running sum has a period that
/// does not divide 2^31, so an index that wraps gives a wrong one.
struct Steps {
  KOKKOS_FUNCTION static Index level(Index i) { return (i >> 20) % 251 + (i & 3); }
  KOKKOS_FUNCTION Index operator()(Index i) const { return level(i) - (i == 0 ? 0 : level(i - 1)); }
};

struct Levels {
  KOKKOS_FUNCTION Index operator()(Index i) const { return Steps::level(i); }
};

int allocations = 0;

ASSAY_TEST_SUITE(ScanStress, Backends);

TYPED_TEST(ScanStress, RepeatedCallsAllocateNothing) {
  const Sums<TypeParam> large(long_scan<TypeParam, Index>()), small(100'003);
  const auto call_all = [&] {
    for (const auto* data : {&small, &large}) {
      inclusive_scan(TypeParam(), data->in, data->out);
      EXPECT_EQ(sum(TypeParam(), data->in), data->result(std::ssize(data->in) - 1));
    }
  };
  call_all();
  allocations = 0;
  // On CUDA, Kokkos reports an allocation of no bytes at every launch of teams.
  Kokkos::Tools::Experimental::set_allocate_data_callback(
      [](Kokkos::Tools::SpaceHandle, const char*, const void*, std::uint64_t bytes) {
        allocations += bytes > 0 ? 1 : 0;
      });
  call_all();
  const int by_calls = allocations;
  const ViewOn<int*, TypeParam> counted("assay::test::counted", 1);
  Kokkos::Tools::Experimental::set_allocate_data_callback(nullptr);
  EXPECT_EQ(by_calls, 0);
  EXPECT_GE(allocations, 1) << "the callback does not see allocations";
}

// Each call has another length and start, so that what one leaves behind is wrong for the next.
TYPED_TEST(ScanStress, EveryOneOfManyCallsIsRight) {
  const int calls = detail::is_host<TypeParam> ? (optimized ? 200 : 3) : 10'000;
  const Sums<TypeParam> data(long_scan<TypeParam, Index>() + 50'000);
  for (Index call = 0; call < calls; ++call) {
    const Kokkos::pair<Index, Index> part(0, std::ssize(data.in) - call * 7919 % 50'000);
    const auto out = Kokkos::subview(data.out, part);
    exclusive_scan(TypeParam(), Kokkos::subview(data.in, part), out, call);
    ASSERT_EQ(suite::check_elements<TypeParam>(out, SumsFrom{call}), std::nullopt)
        << "call " << call;
  }
}

/// It does not commute, and gives the last input so far.
struct Later {
  KOKKOS_FUNCTION double operator()(double /*earlier*/, double later) const { return later; }
};

// A host groups the operations on floating-point values in a way of its own.
TYPED_TEST(ScanStress, LongFastScansOfDoublesAreRight) {
  const suite::ScanData<double, suite::RunningSum, TypeParam> data(long_scan<TypeParam, double>());
  exclusive_scan(TypeParam(), data.in, data.out, 5);
  EXPECT_EQ(suite::check_elements<TypeParam>(data.out, SumsFrom{5}), std::nullopt);
  inclusive_scan(TypeParam(), data.in, data.in);
  EXPECT_EQ(suite::check_elements<TypeParam>(data.in, data.result), std::nullopt);
  inclusive_scan(TypeParam(), data.in, data.out, Later());
  EXPECT_EQ(suite::check_elements<TypeParam>(data.out, data.result), std::nullopt);
}

TYPED_TEST(ScanStress, SeveralInstancesAtOnce) {
#ifdef KOKKOS_ENABLE_ATOMICS_BYPASS
  GTEST_SKIP() << "This Kokkos bypasses atomics, so only one host thread may use it.";
#endif
  if (std::string_view(TypeParam::name()) == "Threads")
    GTEST_SKIP() << "Threads has only one instance";
  const int count = detail::is_host<TypeParam> ? std::min(2, TypeParam().concurrency()) : 4;
  const int calls = detail::is_host<TypeParam> ? 3 : 200;
  const auto instances =
      Kokkos::Experimental::partition_space(TypeParam(), std::vector<int>(count, 1));
  const Sums<TypeParam> data(long_scan<TypeParam, Index>());
  std::vector<ViewOn<Index*, TypeParam>> outs;
  outs.reserve(count);
  for (int i = 0; i < count; ++i) outs.emplace_back("assay::test::out", data.in.size());
  Kokkos::fence();
  {
    std::vector<std::jthread> callers;
    callers.reserve(count);
    for (int i = 0; i < count; ++i) {
      callers.emplace_back([&, i] {
        for (int call = calls - 1; call >= 0; --call)
          exclusive_scan(instances[i], data.in, outs[i], i + 10 * call);
        instances[i].fence();
      });
    }
  }
  for (int i = 0; i < count; ++i)
    EXPECT_EQ(suite::check_elements<TypeParam>(outs[i], SumsFrom{i}), std::nullopt);
}

TYPED_TEST(ScanStress, MoreThanTwoToThe31Elements) {
  constexpr Index length = (Index{1} << 31) + 3'000'001;
  const auto gpu = suite::describe_gpu(TypeParam());
  if ((gpu ? gpu->free_bytes : suite::host_available_bytes()) < 1.5 * length)
    GTEST_SKIP() << "it needs 3.3 GB";
  if (!optimized && !gpu) GTEST_SKIP() << "it would take minutes without optimization";
  const auto bytes =
      suite::make_array<std::uint8_t, TypeParam>("assay::test::bytes", length, Steps());
  // A byte holds a step down as 256 more. Every fourth step is one.
  const Index steps_down = (length - 1) / 4;
  EXPECT_EQ(sum<Order::reproducible>(TypeParam(), bytes),
            Steps::level(length - 1) + 256 * steps_down);
  inclusive_scan(TypeParam(), bytes, bytes);
  EXPECT_EQ(suite::check_elements<TypeParam>(bytes, Levels()), std::nullopt);
}

}  // namespace
}  // namespace assay::test
