#include <functional>

#include "judged.hpp"
#include "simulated.hpp"

namespace assay::report::made_up {
namespace {

/// Months of 28 nights.
std::string date_of(int night) {
  return fmt::format("2026-{:02}-{:02}T02:00:00+00:00", night / 28 + 1, night % 28 + 1);
}

Settings on_night(int night, const std::string& host = "n1") {
  return {{"date", date_of(night)},
          {"host_name", host},
          {"driver", night < 40 ? "570" : "580"},
          {"gpu_temperature_c", std::to_string(night)}};
}

/// Its rows have 1% of noise, and scatter by `between_runs` more from night to night.
Files simulated_nights(int nights, std::size_t rows,
                       const std::function<double(int, std::size_t)>& speed, std::uint64_t seed = 1,
                       const std::string& host = "n1", double between_runs = 0.005) {
  Simulator machine({.deviation = 0.01, .between_runs = between_runs}, rows, seed);
  Files files;
  for (int night = nights - 1; night >= 0; --night)
    files.emplace_back(machine.next_with([&](std::size_t row) { return speed(night, row); },
                                         on_night(night, host)));
  return files;
}

Files nights_of(const std::vector<std::vector<Row>>& nights) {
  Files files;
  for (const std::vector<Row>& rows : nights)
    files.emplace_back(run(rows, on_night(static_cast<int>(files.size()))));
  return files;
}

double step_and_creep(int night, std::size_t /*row*/) {
  return (night < 40 ? 1 : 0.96) * (1 - 0.04 * night / 88);
}

TEST(ReportHistory, NamesTheNightOfAStepWhatChangedThenAndTheCreep) {
  const Files files = simulated_nights(89, 60, step_and_creep);
  const Judged judged = as_a_history(files);
  EXPECT_THAT(judged.banner,
              ContainsRegex("FAIL: the whole run slower by 7..% on n1 .cause: software"));
  EXPECT_THAT(judged.printed, ContainsRegex("2026-02-13T02:00:00.00:00 .run-49.json. the whole run "
                                            "-(3.[89]|4.[012])% driver: 570 to 580\n"));
  EXPECT_THAT(judged.printed, ContainsRegex("the whole run -(3.[7-9]|4.[0-3])% 89 2026-01-01"));
  EXPECT_THAT(judged.charts, HasSubstr("<title>2026-02-13T02:00:00+00:00 (run-49.json)</title>"));
  EXPECT_EQ(as_a_history(files, tolerating({"12"})).status, 0);
}

TEST(ReportHistory, TellsOneRowsStepFromItsCreep) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    const Judged judged = as_a_history(simulated_nights(89, 1, step_and_creep, seed));
    EXPECT_THAT(judged.banner, ContainsRegex("FAIL: 1 row slower.*; 1 step; 1 slow creep")) << seed;
    EXPECT_THAT(judged.printed, ContainsRegex("2026-02-1[234]T[^ ]* [^ ]* f0/op0/v0/t/1 -[34]"))
        << seed;
  }
}

TEST(ReportHistory, ManyNightsShowALossThatOnePairCannot) {
  const auto speed = [](int night, std::size_t row) { return row == 5 && night >= 20 ? 0.88 : 1; };
  EXPECT_THAT(as_a_history(simulated_nights(40, 60, speed, 1, "n1", 0.025)).findings,
              ElementsAre("slower f0/op1/v1/t/1 unknown"));
}

TEST(ReportHistory, ASteadyMachinePassesDespiteABadNight) {
  EXPECT_EQ(as_a_history(simulated_nights(
                             60, 60, [](int night, std::size_t) { return night == 30 ? 0.5 : 1; }))
                .banner,
            "PASS: 60 rows unchanged");
}

TEST(ReportHistory, OnlyTheLatestLevelFails) {
  const auto with_dip = [](int from, int to) {
    return as_a_history(simulated_nights(50, 8, [&](int night, std::size_t row) {
      return row == 5 && night >= from && night < to ? 0.8 : 1;
    }));
  };
  EXPECT_EQ(with_dip(20, 25).banner, "PASS: 8 rows unchanged; 2 steps");
  for (const int from : {1, 20, 45, 49})
    EXPECT_THAT(with_dip(from, 50).banner,
                ContainsRegex("FAIL: 1 row slower.*; 7 rows unchanged; 1 step"))
        << from;
}

TEST(ReportHistory, AShortOneIsJudgedAsAComparisonIs) {
  const std::vector<Row> fast{steady("a", 100)};
  const std::vector<Row> slow{steady("a", 90)};
  EXPECT_EQ(as_a_history(nights_of({fast, slow})).status, 3);
  EXPECT_EQ(as_a_history(nights_of({fast, slow, slow, slow})).status, 3);
  EXPECT_EQ(as_a_history(nights_of({fast, {steady("a", 96)}})).status, 0);
  EXPECT_EQ(as_a_history(nights_of({{row("a", {80, 90, 100, 110, 120})},
                                    {row("a", {70, 80, 90, 100, 110})}}))
                .status,
            4);
  EXPECT_THAT(as_a_history(nights_of({{steady("a", 0)}, {steady("a", 0)}})).findings,
              ElementsAre("not_judged"));
  EXPECT_THAT(as_a_history(nights_of({fast})).findings, ElementsAre("not_judged"));
}

TEST(ReportHistory, RunsThatDifferByMoreThanTheirRepetitionsNeverFail) {
  Simulator machine({.deviation = 0.01, .outliers = 0.01, .between_runs = 0.03}, 100);
  Files files;
  for (int night = 0; night < 12; ++night) {
    files.emplace_back(machine.next(1, on_night(night)));
    EXPECT_NE(as_a_history(files).status, 3) << night;
  }
}

TEST(ReportHistory, AWrongResultOnAnyNightFails) {
  const std::vector<Row> whole{steady("a", 1), steady("b", 1)};
  std::vector nights(12, whole);
  nights[2][0] = nights[5][0] = nights[8][0] = wrong("a");
  EXPECT_THAT(as_a_history(nights_of(nights)).banner, StartsWith("FAIL: 1 row WRONG on n1"));
  for (const int failing_night : {0, 2}) {
    Files files = nights_of({whole, whole, whole});
    for (int night = 0; night < 3; ++night)
      files.emplace_back(tests_of("n1", {night == failing_night ? "failed" : "passed"},
                                  fmt::format(R"(, "date": "{}")", date_of(night))));
    EXPECT_EQ(as_a_history(files).status, 1) << failing_night;
  }
}

TEST(ReportHistory, TheLatestRunMustBeSteadyAndWhole) {
  const std::vector<Row> whole{steady("a", 1), steady("b", 1)};
  EXPECT_THAT(
      as_a_history(nights_of({whole, whole, {row("a", {1, 1, 1, 0.1, 0.1}), steady("b", 1)}}))
          .banner,
      StartsWith("FAIL: 1 row unstable"));
  EXPECT_THAT(as_a_history(nights_of({whole, {steady("a", 1)}})).findings,
              ElementsAre("missing_row b"));
  EXPECT_EQ(as_a_history(nights_of({{steady("a", 1)}, whole})).status, 0);
}

TEST(ReportHistory, FollowsEachNodeOnItsOwn) {
  const auto three_hosts = [](int slow_from, int nights_of_the_third) {
    Files files;
    for (const int host : {1, 2, 3}) {
      const auto speed = [&](int night, std::size_t) {
        return host == 2 && night >= slow_from ? 0.7 : 1;
      };
      std::ranges::move(simulated_nights(host == 3 ? nights_of_the_third : 12, 8, speed, host,
                                         fmt::format("n{}", host)),
                        std::back_inserter(files));
    }
    return as_a_history(files);
  };
  EXPECT_EQ(three_hosts(12, 12).banner, "PASS: 3 nodes ok");
  EXPECT_THAT(three_hosts(6, 12).failed_hosts, ElementsAre("n2"));
  EXPECT_THAT(three_hosts(0, 12).failed_hosts, ElementsAre("n2")) << "it has always been slow";
  for (const int nights : {1, 2, 6})
    EXPECT_THAT(three_hosts(12, nights).banner, StartsWith("FAIL: nights without a result on n3"));
}

TEST(ReportHistory, RanksSideBySideAreNodesButARankOrANameThatChangesOverNightIsNot) {
  const auto nodes_in = [](const std::vector<Settings>& runs) {
    RowTable rows;
    std::vector<Node> nodes;
    nodes.reserve(runs.size());
    for (const Settings& settings : runs)
      nodes.push_back(rows.condense(run({steady("a", 1)}, settings)));
    return timelines_of(nodes).size();
  };
  for (const char* key : {"rank", "host_name", "device_id"}) {
    EXPECT_EQ(nodes_in({{{key, "0"}, {"date", date_of(0)}}, {{key, "1"}, {"date", date_of(0)}}}),
              2U)
        << key;
    EXPECT_EQ(nodes_in({{{key, "0"}, {"date", date_of(0)}}, {{key, "1"}, {"date", date_of(1)}}}),
              1U)
        << key;
  }
}

/// Eight nights of one GPU, each with the settings that `of_night` gives it.
Files nights_with(
    const std::function<Settings(int)>& of_night,
    const std::function<double(int)>& rate = [](int) { return 1; }) {
  Files files;
  for (int night = 0; night < 8; ++night) {
    Settings settings = of_night(night);
    settings.merge(on_night(night));
    settings.insert({{"gpu_uuid", "GPU-1"}, {"device_id", "0"}});
    files.emplace_back(run({steady("a", rate(night))}, settings));
  }
  return files;
}

std::function<Settings(int)> from(int first, int last, const Settings& settings) {
  return [=](int night) { return night >= first && night <= last ? settings : Settings(); };
}

TEST(ReportHistory, FollowsAGpuThatMovesAndHoldsItsReplacementAgainstIt) {
  const auto then_slow = [](int night) { return night < 4 ? 1 : 0.7; };
  for (const char* key : {"device_id", "gpu_uuid"}) {
    EXPECT_EQ(as_a_history(nights_with(from(4, 7, {{key, "2"}}))).status, 0) << key;
    EXPECT_THAT(as_a_history(nights_with(from(4, 7, {{key, "2"}}), then_slow)).banner,
                StartsWith("FAIL: 1 row slower"));
  }
}

TEST(ReportHistory, GpusThatEachRanOnceAreHeldAgainstEachOther) {
  const auto another = [](int night) {
    const std::string name = fmt::format("n{}", night);
    return Settings{{"host_name", name}, {"gpu_uuid", name}};
  };
  EXPECT_THAT(as_a_history(nights_with(another, [](int night) { return night == 0 ? 0.7 : 1; }))
                  .failed_hosts,
              ElementsAre("n0"));
}

TEST(ReportHistory, DamagedMemoryFailsUntilTheGpuIsReplaced) {
  Settings damaged{{"gpu_ecc_uncorrected", "4"}};
  EXPECT_EQ(as_a_history(nights_with(from(0, 2, damaged))).status, 3);
  damaged["gpu_uuid"] = "GPU-old";
  EXPECT_EQ(as_a_history(nights_with(from(0, 2, damaged))).status, 0);
}

TEST(ReportHistory, AQuickRunOrACopyIsNoNightOfRates) {
  const auto quick = from(7, 7, {{"assay_quick", "true"}});
  EXPECT_EQ(as_a_history(nights_with(quick, [](int night) { return night < 7 ? 1 : 0.1; })).status,
            0);
  EXPECT_EQ(as_a_history(nights_with(quick, [](int night) { return night < 4 ? 1 : 0.7; })).status,
            3);
  EXPECT_EQ(as_a_history(Files(2, run({steady("a", 1)}, on_night(0)))).status, 4);
}

TEST(ReportHistory, QuickRunsDoNotStandInForFullOnes) {
  EXPECT_THAT(as_a_history(nights_with(from(4, 7, {{"assay_quick", "true"}}))).findings,
              ElementsAre(StartsWith("absent_night")));
}

TEST(ReportHistory, AFaultThatComesBackFailsThoughTheLatestRunIsWell) {
  for (const auto& [fault, reason] :
       {std::pair<Settings, const char*>{{{"gpu_throttle_reasons", "hw_thermal_slowdown"}},
                                         "recurring_sickness"},
        {{{"assay_incomplete", "true"}}, "recurring_stop"}}) {
    EXPECT_EQ(as_a_history(nights_with(from(2, 5, fault))).status, 0) << "it was mended";
    const Judged judged = as_a_history(nights_with(
        [&, &twice = fault](int night) { return night == 2 || night == 5 ? twice : Settings(); }));
    EXPECT_EQ(judged.status, 3);
    EXPECT_THAT(judged.findings, ElementsAre(StartsWith(reason)));
  }
}

TEST(ReportHistory, ALossThatComesBackFailsThoughTheLatestRunIsWell) {
  for (const int period : {3, 7}) {
    const Judged judged = as_a_history(simulated_nights(21, 60, [&](int night, std::size_t row) {
      return row >= 40 && night % period == 1 ? 0.75 : 1;
    }));
    EXPECT_THAT(judged.banner, StartsWith("FAIL: the family f1 repeatedly slower")) << period;
  }
  const auto gains = [](int night, std::size_t) { return night < 12 ? 1 : 1.08; };
  EXPECT_EQ(as_a_history(simulated_nights(24, 60, gains)).status, 0);
}

TEST(ReportHistory, OnlyAnUpgradeAtTheTimeOfAFaultIsItsCause) {
  for (const int upgrade : {1, 3, 5}) {
    SCOPED_TRACE(upgrade);
    const auto upgraded = from(upgrade, 7, {{"kokkos_version", "9.0.0"}});
    Files files = nights_with(upgraded, [](int night) { return night < 3 ? 1 : 0.7; });
    EXPECT_THAT(as_a_history(files).findings,
                ElementsAre(upgrade == 3 ? "slower a software" : "slower a unknown"));
    files = nights_with(upgraded);
    for (int night = 0; night < 8; ++night)
      std::get<Results>(files[night]).rows.push_back(night < 3 ? steady("b", 1) : wrong("b"));
    EXPECT_EQ(as_a_history(files).status, 1);
    EXPECT_EQ(as_a_history(files).failed_hosts.empty(), upgrade == 3);
  }
}

TEST(ReportHistory, ARowThatWasUsualStaysMissing) {
  const auto with_a_row_on = [](const std::vector<int>& larger) {
    std::vector nights(30, std::vector{steady("a", 1), steady("b", 1)});
    for (const int night : larger) nights[night].push_back(steady("c", 1));
    return as_a_history(nights_of(nights));
  };
  EXPECT_EQ(with_a_row_on({0, 7, 8, 14, 21, 28}).status, 0);
  EXPECT_THAT(with_a_row_on({0, 1}).findings, ElementsAre("missing_row c"));
  EXPECT_THAT(with_a_row_on({3, 4, 5, 6, 7}).banner, testing::EndsWith("start a new folder."));
}

TEST(ReportHistory, ALossThatRecursHasTheCauseOfItsOnsetsAndEndsWithItsGpu) {
  const auto is_slow = [](int night) { return night % 8 == 4 || night % 8 == 5; };
  const auto with = [&](const std::function<Settings(int)>& of_night) {
    Files files =
        simulated_nights(20, 8, [&](int night, std::size_t) { return is_slow(night) ? 0.8 : 1; });
    for (int night = 20; AnyResults & file : files) {
      Settings settings = of_night(--night);
      settings.merge(on_night(night));
      std::get<Results>(file).context = context_of(settings);
    }
    return as_a_history(files);
  };
  const Judged trials =
      with([&](int night) { return Settings{{"driver", is_slow(night) ? "590" : "570"}}; });
  EXPECT_THAT(trials.findings, Contains("recurring_loss software"));
  EXPECT_THAT(trials.failed_hosts, IsEmpty());
  const auto replaced = [](int night) {
    return Settings{{"device_id", "0"}, {"gpu_uuid", night < 14 ? "old" : "new"}};
  };
  EXPECT_EQ(with(replaced).status, 0);
}

TEST(ReportHistory, AGainDoesNotMakeLossesOfTheNightsBeforeIt) {
  const auto speed = [](int night, std::size_t) {
    return night >= 16 ? 1.05 : night % 8 == 2 ? 1.03 : night % 8 == 5 ? 0.97 : 1;
  };
  EXPECT_EQ(as_a_history(simulated_nights(28, 60, speed)).status, 0);
}

TEST(ReportHistory, AnUpgradeIsNotBlamedForWhatItsOtherNodesGetRight) {
  const auto wrong_on = [](int hosts) {
    Files files;
    for (int host = 0; host < 4; ++host) {
      for (int night = 0; night < 4; ++night) {
        Settings settings = on_night(night, fmt::format("n{}", host));
        settings["driver"] = night < 2 ? "570" : "590";
        files.emplace_back(run(
            {steady("a", 1), night >= 2 && host < hosts ? wrong("b") : steady("b", 1)}, settings));
      }
    }
    return as_a_history(files).failed_hosts;
  };
  EXPECT_THAT(wrong_on(1), ElementsAre("n0"));
  EXPECT_THAT(wrong_on(4), IsEmpty());
}

TEST(ReportHistory, AGpuThatIsSickInTheNewestRunFailsThoughThatIsQuick) {
  const Settings sick{{"assay_quick", "true"}, {"gpu_throttle_reasons", "hw_slowdown"}};
  EXPECT_THAT(as_a_history(nights_with(from(7, 7, sick))).findings,
              ElementsAre(StartsWith("hardware_slowdown")));
}

TEST(ReportHistory, RowsAndTestsThatShrinkOrStopAreMissed) {
  std::vector nights(20, std::vector{steady("a", 1)});
  nights[0] = {steady("a", 1), steady("b", 1), steady("c", 1)};
  EXPECT_THAT(as_a_history(nights_of(nights)).findings, ElementsAre("fewer_rows"));
  const auto with_tests = [&](const std::vector<std::size_t>& counts) {
    Files files = nights_of(std::vector(6, nights[0]));
    for (int night = 0; const std::size_t count : counts)
      files.emplace_back(tests_of("n1", Texts(count, "passed"),
                                  fmt::format(R"(, "date": "{}")", date_of(night++))));
    return as_a_history(files).findings;
  };
  EXPECT_THAT(with_tests({9, 9, 9, 9, 9, 3}), Contains("few_tests"));
  EXPECT_THAT(with_tests({9, 9}), Contains(StartsWith("absent_night")));
}

TEST(ReportHistory, OrdersRunsByTheirTimeWhateverTheirZone) {
  EXPECT_EQ(as_a_history({run({steady("a", 1)}, {{"date", "2026-03-01T01:00:00-05:00"}}),
                          run({steady("a", 2)}, {{"date", "2026-03-01T05:00:00Z"}})})
                .status,
            3);
}

}  // namespace
}  // namespace assay::report::made_up
