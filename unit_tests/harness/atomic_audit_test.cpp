#include "assay/testing/atomic_audit.hpp"

#include <gmock/gmock.h>

#include <limits>

namespace assay::suite {
namespace {

using testing::HasSubstr;
using testing::Optional;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

Fault audit_adds(std::vector<double> returned, std::vector<double> cells) {
  const std::vector<double> ones(returned.size(), 1);
  return audit(AtomicKind::increment, {ones, std::move(returned), std::move(cells)});
}

TEST(AtomicAudit, AddsReturnEachCountOnce) {
  EXPECT_EQ(audit_adds({2, 0, 3, 1}, {4}), std::nullopt);
  EXPECT_THAT(audit_adds({0, 1, 1, 3}, {4}),
              Optional(HasSubstr("index 2 returned 1, as index 1 did")));
  EXPECT_THAT(audit_adds({1, 2, 3, 4}, {4}), Optional(HasSubstr("index 0 returned 1")));
  EXPECT_THAT(audit_adds({0, 1, 2, not_a_number}, {4}),
              Optional(HasSubstr("index 3 returned nan")));
  EXPECT_THAT(audit_adds({2, 0, 3, 1}, {3}),
              Optional(HasSubstr("address 0 ends at 3, expected 4")));
}

TEST(AtomicAudit, EveryAddressIsJudgedAlone) {
  EXPECT_EQ(audit_adds({1, 0, 0, 1, 2}, {3, 2}), std::nullopt);
  EXPECT_THAT(audit_adds({1, 0, 0, 1, 2}, {3, 3}), Optional(HasSubstr("address 1 ends at 3")));
  EXPECT_NE(audit_adds({0, 1, 2, 3, 4}, {3, 2}), std::nullopt);
}

TEST(AtomicAudit, ExchangesPassEveryValueOn) {
  const auto exchanges = [](std::vector<double> returned, double last) {
    return audit(AtomicKind::exchange, {{10, 20, 30}, std::move(returned), {last}});
  };
  EXPECT_EQ(exchanges({30, 10, 0}, 20), std::nullopt);
  EXPECT_NE(exchanges({0, 10, 10}, 30), std::nullopt) << "20 was lost";
  EXPECT_NE(exchanges({0, 10, 20}, 20), std::nullopt) << "30 never landed";
  EXPECT_NE(exchanges({10, 20, 30}, 0), std::nullopt) << "each returned its own operand";
  EXPECT_NE(exchanges({0, 30, 20}, 10), std::nullopt) << "a permutation, but of no order";
}

TEST(AtomicAudit, MaximaRiseAlongOneChain) {
  const auto maxima = [](std::vector<double> returned, double last) {
    return audit(AtomicKind::max, {{5, 3, 9, 7}, std::move(returned), {last}});
  };
  EXPECT_EQ(maxima({0, 5, 5, 9}, 9), std::nullopt);
  EXPECT_EQ(maxima({9, 9, 0, 9}, 9), std::nullopt);
  EXPECT_NE(maxima({0, 5, 5, 5}, 7), std::nullopt) << "7 overwrote 9";
  EXPECT_NE(maxima({0, 5, 3, 9}, 7), std::nullopt) << "an exchange";
  EXPECT_NE(maxima({0, 6, 5, 9}, 9), std::nullopt) << "6 was never there";
}

TEST(AtomicAudit, UnguardedUpdatesMayBeLostButNotInvented) {
  const AtomicRecord racy{{1, 1, 1, 1}, {0, 0, 1, 1}, {2}};
  EXPECT_EQ(audit_unguarded(AtomicKind::increment, racy), std::nullopt);
  EXPECT_EQ(lost_updates(AtomicKind::increment, racy), 2);
  EXPECT_EQ(lost_updates(AtomicKind::exchange, {{10, 20, 30}, {0, 10, 10}, {30}}), 1);
  EXPECT_EQ(lost_updates(AtomicKind::max, {{5, 3, 9}, {0, 5, 5}, {9}}), 0);
  for (const double unwritten : {7.0, not_a_number, 0x1p63}) {
    EXPECT_NE(audit_unguarded(AtomicKind::increment, {{1, 1}, {0, unwritten}, {1}}), std::nullopt);
  }
  EXPECT_NE(audit_unguarded(AtomicKind::increment, {{1, 1}, {0, 0}, {0}}), std::nullopt);
}

}  // namespace
}  // namespace assay::suite
