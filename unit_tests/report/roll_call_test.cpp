// Who in a fleet has left no result, or too little, or one twice.

#include "judged.hpp"

namespace assay::report::made_up {
namespace {

/// A result for each of the hosts, with ranks from 0 unless they are all to be `rank`.
Files ranks_on(const Texts& hosts, const char* rank = nullptr) {
  Files files;
  for (const std::string& host : hosts)
    files.emplace_back(on_host(host, {steady("a", 1)},
                               {{"rank", rank != nullptr ? rank : std::to_string(files.size())}}));
  return files;
}

TEST(ReportRollCall, NamesMissingRanksAndTheHostThatIsShortOfOne) {
  Files files = ranks_on({"n0", "n0", "n1", "n1", "n2", "n2"});
  EXPECT_EQ(as_a_fleet(files, {}, {6}).status, 0);
  EXPECT_THAT(as_a_fleet(files, {}, {4'000'000'000}).printed,
              HasSubstr("ranks 6 to 3999999999 are missing"));
  files.erase(files.begin() + 3);
  const Judged judged = as_a_fleet(files);
  EXPECT_EQ(judged.status, 3);
  EXPECT_THAT(judged.printed, HasSubstr("rank 3 is missing"));
  EXPECT_THAT(judged.rerun_hosts, ElementsAre("n1"));
  EXPECT_THAT(judged.failed_hosts, IsEmpty());
}

TEST(ReportRollCall, AHostThatIsShortOfAResultWhereTheRanksHaveNoGapIsUnsure) {
  const Files files = ranks_on({"n1", "n1", "n2", "n2", "n3"});
  EXPECT_THAT(as_a_fleet(files).banner, StartsWith("UNSURE: fewer results than usual on n3"));
  EXPECT_EQ(as_a_fleet(files, {}, {5}).banner, "PASS: 5 nodes ok");
}

TEST(ReportRollCall, CountsTheResultsOfSeparateJobsAndNamesMissingHosts) {
  const Files files = ranks_on({"n1.site.org", "n2", "N3"}, "0");
  EXPECT_EQ(as_a_fleet(files, {}, {3, {"n1", "n2.site.org", "n3"}}).banner, "PASS: 3 nodes ok");
  EXPECT_THAT(as_a_fleet(files, {}, {4}).printed, HasSubstr("left 3 of 4 results"));
  EXPECT_THAT(as_a_fleet(files, {}, {0, {"n1", "n4"}}).rerun_hosts, ElementsAre("n4"));
}

TEST(ReportRollCall, AHostAnswersForOneNameAndForAsManyLinesAsItHasResults) {
  for (const char* answering : {"n1.rack1", "n1"}) {
    const Judged judged = as_a_fleet(ranks_on({answering, "n2", "n3"}), {},
                                     {0, {"n1.rack1", "n1.rack2", "n2", "n3"}});
    EXPECT_THAT(judged.findings, ElementsAre("absent_host n1.rack2"));
    EXPECT_EQ(judged.status, 3);
  }
  const Texts node_file{"a", "a", "a", "a", "b", "b", "b", "b", "c", "c", "c", "c"};
  EXPECT_EQ(as_a_fleet(ranks_on(node_file), {}, {0, node_file}).status, 0);
  EXPECT_THAT(
      as_a_fleet(ranks_on({node_file.begin(), node_file.end() - 1}), {}, {0, node_file}).findings,
      Contains("few_results c"));
}

TEST(ReportRollCall, HostsThatAreExpectedUnderOtherNamesAreAMistakeOfUsage) {
  EXPECT_THAT(
      [] { as_a_fleet(ranks_on({"nid1", "nid2", "nid3"}), {}, {0, {"gpu1", "gpu2", "gpu3"}}); },
      ThrowsMessage<InputError>(HasSubstr("names such as 'gpu1', and the results such as 'nid1'")));
}

TEST(ReportRollCall, AGpuOrAResultThatAppearsTwiceIsNoPass) {
  const auto twice = [](const Settings& first, const Settings& second) {
    return as_a_fleet(
        {on_host("n1", {steady("a", 1)}, first), on_host("n1", {steady("a", 1)}, second)},
        requiring({"a=1B/s"}));
  };
  const Settings rank_0{{"rank", "0"}, {"device_id", "19"}};
  EXPECT_THAT(twice(rank_0, {{"rank", "1"}, {"device_id", "19"}}).banner,
              StartsWith("FAIL: a GPU that appears twice"));
  EXPECT_EQ(twice(rank_0, {{"rank", "1"}, {"device_id", "3b"}}).status, 0);
  EXPECT_THAT(twice({}, {}).printed, HasSubstr("the same result as"));
}

TEST(ReportRollCall, EachSliceOfAGpuHasItsOwnTests) {
  Files files;
  for (int rank = 0; rank < 8; ++rank) {
    const std::string bus = std::to_string(rank / 2);
    files.emplace_back(on_host("n1", {steady("a", 1)},
                               {{"rank", std::to_string(rank)},
                                {"device_id", bus},
                                {"gpu_uuid", fmt::format("MIG-{}", rank)}}));
    files.emplace_back(
        tests_of("n1", {"passed"}, fmt::format(R"(, "rank": "{}", "device_id": "{}")", rank, bus)));
  }
  EXPECT_EQ(as_a_fleet(files).banner, "PASS: 8 nodes ok");
  files.pop_back();
  EXPECT_THAT(as_a_fleet(files).findings, ElementsAre("no_tests"));
}

TEST(ReportRollCall, EveryNodeMustHaveAKindOfResultThatAnyHas) {
  Files files = ranks_on({"n0", "n1", "n2"}, "0");
  for (int i = 0; i < 8; ++i) files.emplace_back(tests_of(fmt::format("n{}", i), {"passed"}));
  const Judged judged = as_a_fleet(files);
  EXPECT_THAT(judged.banner,
              StartsWith("FAIL: no benchmarks on n3, n4, n5 and 2 more; 3 nodes ok"));
  EXPECT_EQ(judged.rerun_hosts.size(), 5U);
}

TEST(ReportRollCall, ARepeatThatPassesDoesNotUndoAWrongTest) {
  const Judged judged = as_a_fleet(
      {tests_of("n1", {"hung"}), tests_of("n1", {"passed"}), tests_of("n2", {"passed", "passed"})});
  EXPECT_THAT(judged.failed_hosts, ElementsAre("n1"));
  EXPECT_THAT(judged.exports.at("csv"),
              HasSubstr("n1,,,n1.tests.json,test,KokkosRange/Cuda.Test0,hung,1,"));
}

TEST(ReportRollCall, ANodeMustRunAsManyTestsAsItsPeers) {
  Files files;
  for (const char* host : {"n1", "n2", "n3"})
    files.emplace_back(tests_of(host, {"passed", "passed", "known_defect", "skipped"}));
  EXPECT_EQ(as_a_fleet(files).banner, "PASS: 3 nodes ok; 1 known defect");
  files.emplace_back(tests_of("cramped", {"passed", "passed", "skipped", "skipped"}));
  EXPECT_THAT(as_a_fleet(files).banner, StartsWith("UNSURE: fewer tests than usual on cramped"));
  files.emplace_back(tests_of("shard", {"passed"}));
  EXPECT_THAT(as_a_fleet(files).banner, StartsWith("FAIL: too few tests on shard"));
}

TEST(ReportRollCall, AnUnexpectedDefectThatThePeersLackIsTheNodes) {
  const auto with_surprise = [](const char* host) {
    TestResults tests = tests_of(host, {"known_defect"});
    tests.defects[0].is_unexpected = true;
    return tests;
  };
  EXPECT_EQ(as_a_fleet({with_surprise("n1"), with_surprise("n2"), with_surprise("n3")}).status, 0);
  const Judged judged =
      as_a_fleet({with_surprise("n1"), tests_of("n2", {"passed"}), tests_of("n3", {"passed"})});
  EXPECT_EQ(judged.status, 1);
  EXPECT_THAT(judged.failed_hosts, ElementsAre("n1"));
}

}  // namespace
}  // namespace assay::report::made_up
