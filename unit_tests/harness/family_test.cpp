#include "assay/bench/family.hpp"

#include <gmock/gmock.h>

#include "assay/bench/machine.hpp"
#include "harness/options.hpp"

namespace assay::bench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

struct Counter {
  static inline int made = 0;
  static inline const Counter* latest = nullptr;
  Index size;
  double share;
  double last_result = 0;

  explicit Counter(Index count, double its_share = 0) : size(count), share(its_share) {
    ++made;
    latest = this;
  }
};

class DefiningRows : public testing::Test {
 protected:
  /// Runs each row once, in order, as a program would.
  std::vector<double> results_of_all_rows() {
    DataCache cache;
    std::vector<double> results;
    for (const Row& row : rows_) {
      row.prepare(cache).run();
      results.push_back(Counter::latest->last_result);
    }
    return results;
  }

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
  EXPECT_EQ(Counter::latest->last_result, 7);
  const Trial second = rows_[1].prepare(cache);
  second.run();
  second.run();
  EXPECT_EQ(Counter::latest->last_result, 2);
  EXPECT_EQ(Counter::made, 1);
}

TEST_F(DefiningRows, EachOperationRunsOnTheDataOfItsOwnArguments) {
  // The first two even have one name, but for their variants.
  for (const auto& [variant, share] : {std::pair("a", 0.1), {"b", 0.9}}) {
    operation_.inputs = made_from<Counter>(1000, share);
    family_.add(operation_, {variant}, [](Counter& data) { return data.share; });
  }
  // A copy of an operation with another size, and the inputs that it has by default.
  Operation<Counter> larger{
      .name = "grow", .type = "int", .work = items(1), .reference = operation_.reference};
  for (const Index size : {5, 50}) {
    larger.size = size;
    family_.add(larger, variants::kokkos(), [](Counter& data) { return data.size; });
  }
  EXPECT_THAT(results_of_all_rows(), ElementsAre(0.1, 0.9, 5, 50));
}

TEST_F(DefiningRows, AnOperationGetsFreshDataUnlessItIsToldToShare) {
  const auto add_two_that_update = [&](const std::string& prefix) {
    for (const char* name : {"first", "second"}) {
      operation_.name = prefix + name;
      family_.add(operation_, variants::kokkos(), [](Counter& data) { return ++data.size; });
    }
  };
  add_two_that_update("by_default_");
  operation_.inputs = made_from<Counter>(7);
  add_two_that_update("made_from_");
  operation_.inputs = made_once_from<Counter>(7);
  add_two_that_update("made_once_");
  EXPECT_THAT(results_of_all_rows(), ElementsAre(8, 8, 8, 8, 8, 9));
}

TEST_F(DefiningRows, RefusesOneThatCouldNotBeValidatedOrJudged) {
  const auto expect_refused = [&](const char* cause, void (*spoil)(Operation<Counter>&)) {
    Operation<Counter> spoiled = operation_;
    spoil(spoiled);
    EXPECT_THAT([&] { family_.add(spoiled, variants::kokkos(), [](Counter&) {}); },
                ThrowsMessage<UsageError>(HasSubstr(cause)));
  };
  expect_refused("a reference to be validated by", [](auto& op) { op.reference = nullptr; });
  expect_refused("negative size -1", [](auto& op) { op.size = -1; });
  expect_refused("needs its work", [](auto& op) { op.work = bytes(0); });
  expect_refused("ocean/mix/kokkos/int/7: a row's drift", [](auto& op) { op.drift = 15; });
  expect_refused("cannot be 'long long'", [](auto& op) { op.type = "long long"; });
  EXPECT_THROW(sizes_.out_of_cache(100, 0, 8), UsageError);
  EXPECT_TRUE(rows_.empty());
}

}  // namespace
}  // namespace assay::bench
