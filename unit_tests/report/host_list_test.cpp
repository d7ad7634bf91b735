#include "input/host_list.hpp"

#include "judged.hpp"

namespace assay::report::made_up {
namespace {

Texts hosts_on(std::string_view line) {
  Texts hosts;
  add_hosts_on(line, hosts);
  return hosts;
}

TEST(ReportHostList, IsReadAsSlurmPbsAndMpiWriteIt) {
  EXPECT_THAT(hosts_on("nid[001-003,010]"), ElementsAre("nid001", "nid002", "nid003", "nid010"));
  EXPECT_THAT(hosts_on("n[9-10].x,r[1-2]c[0-1]"),
              ElementsAre("n9.x", "n10.x", "r1c0", "r1c1", "r2c0", "r2c1"));
  for (const char* line : {"a,b", "a b", "a, b", "a:4,b:4", "a/0*4+b/0*4", "a 4 b 4",
                           "a slots=4 max_slots=8 b", "a:2 ifhn=a-ib0\tb", "a/0-1,3+b/0"})
    EXPECT_THAT(hosts_on(line), ElementsAre("a", "b")) << line;
  EXPECT_THAT(hosts_on("10.0.0.7:4"), ElementsAre("10.0.0.7"));
}

TEST(ReportHostList, RefusesWhatIsNoListOrTooLong) {
  for (const char* line : {"n[1-", "n[]", "n[a-b]", "n[3-1]", "n[1-2-3]", "n]", "$(id)", "slots=4",
                           ":4", "a:b", ",", "n[0-4000000000]", "n[0-1000]x[0-1000]"})
    EXPECT_THROW(hosts_on(line), InputError) << line;
  EXPECT_EQ(hosts_on("n[00001-20000]").size(), 20'000U);
}

}  // namespace
}  // namespace assay::report::made_up
