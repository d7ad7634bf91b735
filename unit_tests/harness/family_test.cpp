#include "assay/bench/family.hpp"

#include <gmock/gmock.h>

#include "assay/bench/machine.hpp"
#include "harness/options.hpp"

namespace assay::bench {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

struct Counter {
  static inline int made = 0;
  Index size;
  double last_result = 0;

  explicit Counter(Index count) : size(count) { ++made; }
};

class DefiningRows : public testing::Test {
 protected:
  Options options_;
  Machine machine_;
  Sizes sizes_{options_, machine_};
  Rows rows_;
  Family family_{"ocean", sizes_, rows_};
  Operation<Counter> operation_{
      .name = "mix",
      .type = "int",
      .size = 7,
      .work = items(21),
      .reference = [](Counter& data, const RunVariant& run) {
        return Trial{.poison = {}, .run = [&data, run] { data.last_result = run(); }, .check = {}};
      }};
};

TEST_F(DefiningRows, NamesThemAndKeepsWhatTheyDeclare) {
  operation_.drift = 0.1;
  family_.add(operation_, {"fortran", Role::native}, [](Counter& /*data*/) {});
  ASSERT_EQ(rows_.size(), 1U);
  EXPECT_EQ(rows_[0].name, "ocean/mix/fortran/int/7");
  EXPECT_EQ(rows_[0].traits, (format::RowTraits{Role::native, format::Unit::items, 0.1}));
  EXPECT_EQ(rows_[0].work, 21);
}

TEST_F(DefiningRows, VariantsShareTheirInputsAndKeepTheirOwnState) {
  Counter::made = 0;
  family_.add(operation_, variants::kokkos(), [](Counter& data) { return data.size; });
  family_.add(operation_, variants::tuned(), [calls = 0](Counter&) mutable { return ++calls; });
  EXPECT_EQ(Counter::made, 0) << "listing rows must allocate nothing";

  DataCache cache;
  rows_[0].prepare(cache).run();
  EXPECT_EQ(cache.get<Counter>(Index{7}).last_result, 7);
  const Trial second = rows_[1].prepare(cache);
  second.run();
  second.run();
  EXPECT_EQ(cache.get<Counter>(Index{7}).last_result, 2);
  EXPECT_EQ(Counter::made, 1);
}

TEST_F(DefiningRows, RefusesOneThatCouldNotBeValidatedOrJudged) {
  const auto expect_refused = [&](const char* cause, void (*spoil)(Operation<Counter>&)) {
    Operation<Counter> spoiled = operation_;
    spoil(spoiled);
    EXPECT_THAT([&] { family_.add(spoiled, variants::kokkos(), [](Counter&) {}); },
                ThrowsMessage<UsageError>(HasSubstr(cause)));
  };
  expect_refused("a reference to be validated by", [](auto& op) { op.reference = nullptr; });
  expect_refused("needs its work", [](auto& op) { op.work = bytes(0); });
  expect_refused("ocean/mix/kokkos/int/7: a row's drift", [](auto& op) { op.drift = 15; });
  expect_refused("cannot be 'long long'", [](auto& op) { op.type = "long long"; });
  EXPECT_TRUE(rows_.empty());
}

}  // namespace
}  // namespace assay::bench
