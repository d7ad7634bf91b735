// What the machine may cost a row, and how a loss gets its cause.

#include "generated/assay_report_fixtures.hpp"
#include "input/read_results.hpp"
#include "judge/thresholds.hpp"
#include "judged.hpp"
#include "simulated.hpp"

namespace assay::report::made_up {
namespace {

constexpr const char* plain_row = "f/op/kokkos/t/1";
constexpr const char* native_row = "f/op/native/t/1";

/// An operation whose plain and native rows have these rates. Without the second, it has no native
/// row.
Results operation(double plain, double native, Settings settings = {}, double drift = 0) {
  settings.insert({{"host_name", "n1"}, {"date", std::to_string(plain)}});
  Results results = run({steady(plain_row, plain), steady(native_row, native)}, settings);
  results.rows.resize(native > 0 ? 2 : 1);
  for (Row& each : results.rows) each.drift = drift;
  return results;
}

std::string slower(const std::string& name, const char* cause) {
  return "slower " + name + " " + cause;
}

TEST(ReportCauses, ALossIsTheSoftwaresIfTheNativeRowHolds) {
  const Judged judged = compared(operation(100, 100), operation(80, 99));
  EXPECT_THAT(judged.findings, ElementsAre(slower(plain_row, "software")));
  EXPECT_EQ(judged.banner,
            "FAIL: 1 row slower on n1 (cause: software); 1 row unchanged. Look for the change in "
            "the software.");
  EXPECT_THAT(judged.failed_hosts, IsEmpty());
}

TEST(ReportCauses, ALossIsTheMachinesIfTheNativeRowLosesToo) {
  const Judged judged =
      compared(operation(100, 100), operation(80, 81, {{"kokkos_version", "5.2.2"}}));
  EXPECT_THAT(judged.findings,
              ElementsAre(slower(plain_row, "machine"), slower(native_row, "machine")));
  EXPECT_THAT(judged.banner, testing::EndsWith("Take n1 out of service, and find the fault."));
  EXPECT_THAT(judged.failed_hosts, ElementsAre("n1"));
}

TEST(ReportCauses, WithoutANativeRowWhatChangedTells) {
  for (const auto& [change, cause] :
       {std::pair<Settings, const char*>{{{"kokkos_version", "5.2.2"}}, "software"},
        {{{"compiler", "GNU 15"}}, "software"},
        {{{"host_name", "n2"}}, "machine"},
        {{{"gpu_sm_clock_mhz", "1200"}, {"gpu_max_sm_clock_mhz", "1980"}}, "machine"},
        {{{"host_name", "n2"}, {"compiler", "GNU 15"}}, "unknown"},
        {{}, "unknown"}}) {
    EXPECT_THAT(compared(operation(100, 0), operation(80, 0, change)).findings,
                Contains(slower(plain_row, cause)));
  }
}

TEST(ReportCauses, DriftExcusesOnlyALossThatTheNativeRowShares) {
  EXPECT_EQ(compared(operation(100, 100, {}, 0.2), operation(81, 81, {}, 0.2)).status, 0);
  EXPECT_EQ(compared(operation(100, 0, {}, 0.2), operation(81, 0, {}, 0.2)).status, 0);
  EXPECT_EQ(compared(operation(100, 100, {}, 0.2), operation(75, 75, {}, 0.2)).status, 3);
  EXPECT_THAT(compared(operation(100, 100, {}, 0.2), operation(93, 100, {}, 0.2)).findings,
              ElementsAre(slower(plain_row, "software")));
  EXPECT_EQ(compared(operation(100, 100, {}, 0.2), operation(97, 130, {}, 0.2)).status, 0)
      << "the peer's gain is no loss";
}

TEST(ReportCauses, MeasuredInterferenceLeavesALossOpenUnlessItIsFarLarger) {
  const auto disturbed = [](double rate) {
    Results results = operation(rate, rate);
    for (Row& each : results.rows) each.rate.interference = 0.4;
    return results;
  };
  const Judged judged = compared(operation(100, 100), disturbed(65));
  EXPECT_EQ(judged.status, 4);
  EXPECT_THAT(judged.findings,
              Contains(std::string("maybe_slower ") + plain_row + " interference"));
  EXPECT_THAT(judged.rerun_hosts, ElementsAre("n1"));
  EXPECT_THAT(judged.failed_hosts, IsEmpty());
  EXPECT_EQ(compared(operation(100, 100), disturbed(99)).status, 0);
  EXPECT_EQ(compared(operation(100, 100), disturbed(20)).status, 3);
  EXPECT_EQ(compared(disturbed(65), operation(66, 66)).status, 4)
      << "such a baseline could hide a loss";
}

TEST(ReportCauses, ALaunchMayTakeALittleLongerOnlyOnAGpu) {
  const auto status = [](const Settings& settings, double before, double after) {
    const auto taking = [&](double microseconds) {
      Results results = operation(1e6 / microseconds, 0, settings);
      results.rows[0].seconds = microseconds * 1e-6;
      return results;
    };
    return compared(taking(before), taking(after)).status;
  };
  const Settings gpu{{"device_id", "0"}};
  EXPECT_EQ(status(gpu, 10, 12.4), 0);
  EXPECT_EQ(status(gpu, 10, 12.7), 3);
  EXPECT_EQ(status(gpu, 100, 107), 3);
  EXPECT_EQ(status(gpu, 1, 1.1), 3);
  EXPECT_EQ(status({}, 10, 11), 3);
}

/// A GPU's run of 400 steady rows, and of one operation whose two rows take these times.
Results on_server(int server, double drift, double plain_microseconds, double native_microseconds) {
  const std::string name = std::to_string(server);
  Results results =
      operation(1e6 / plain_microseconds, 1e6 / native_microseconds,
                {{"host_name", "n" + name}, {"device_id", "0"}, {"gpu_uuid", name}}, drift);
  results.rows[0].seconds = plain_microseconds * 1e-6;
  results.rows[1].seconds = native_microseconds * 1e-6;
  for (int i = 0; i < 400; ++i)
    results.rows.push_back(steady(fmt::format("g/op{}/kokkos/t/1", i), 100));
  return results;
}

// Healthy H100s in different servers have shown each of these differences.
TEST(ReportCauses, TwoServersCannotShowHowFarRowsThatDependOnTheHostDiffer) {
  struct Seen {
    const char* what;
    double drift, plain_before, native_before, plain_after, native_after;
  };
  for (const Seen& seen : {Seen{"a pinned copy", 0.15, 2500, 2500, 3470, 3470},
                           {"a fence", 0.25, 2, 2, 2.76, 2.3},
                           {"a kernel that is mostly its launch", 0, 19.2, 84, 22.5, 85}}) {
    SCOPED_TRACE(seen.what);
    const Results before = on_server(1, seen.drift, seen.plain_before, seen.native_before);
    const auto after = [&](int server, double factor) {
      return on_server(server, seen.drift, factor * seen.plain_after, seen.native_after);
    };
    const Judged judged = compared(before, after(2, 1));
    EXPECT_EQ(judged.status, 4);
    EXPECT_THAT(judged.findings, testing::Each(StartsWith("machines_differ f/op/")));
    EXPECT_THAT(judged.banner, HasSubstr("an earlier run of the same machine"));
    EXPECT_THAT(judged.failed_hosts, IsEmpty());
    EXPECT_EQ(compared(before, after(1, 1)).status, 3) << "on one server";
    EXPECT_EQ(compared(before, after(2, 1.2)).status, 3) << "with a further loss";

    Files fleet{after(2, 1)};
    for (int server = 3; server < 8; ++server)
      fleet.emplace_back(
          on_server(server, seen.drift, seen.plain_before + server * 1e-3, seen.native_before));
    if (seen.drift > 0) {
      EXPECT_THAT(as_a_fleet(fleet).failed_hosts, ElementsAre("n2")) << "among five that agree";
    }
  }
}

/// A run on a card that moves each row by `deviation`, with the first row at `rates`.
Results on_card(int card, const std::vector<double>& rates, double deviation = 0.005) {
  const std::string name = std::to_string(card);
  Simulator machine({.deviation = 0.01, .between_runs = deviation, .is_mixed = true}, 400, card);
  Results results = machine.next(1, {{"date", name}, {"device_id", "0"}, {"gpu_uuid", name}});
  results.rows[0] = row(plain_row, rates);
  return results;
}

TEST(ReportCauses, TheNoiseBetweenTwoCardsCountsOnce) {
  const Results baseline = on_card(1, {100, 100.3, 99.7}, 0.012);
  EXPECT_EQ(compared(baseline, on_card(2, {96, 96.3, 95.7}, 0.012)).status, 0);
  EXPECT_THAT(compared(baseline, on_card(2, {90, 90.3, 89.7}, 0.012)).findings,
              ElementsAre(slower(plain_row, "machine")));
}

// These are a scan that allocates in every call, on two healthy H200s in different servers.
TEST(ReportCauses, ARowWhoseRepetitionsScatterDiffersAsMuchBetweenMachines) {
  const Results baseline =
      on_card(1, {2098, 2366, 2167, 2184, 2228, 2265, 2316, 2247, 2259, 2291, 2326});
  std::vector<double> rates{1947, 1913, 1842, 1784, 1898, 2033, 1914, 2033, 1904, 2071, 1920, 1730};
  EXPECT_THAT(compared(baseline, on_card(2, rates)).findings,
              ElementsAre(StartsWith("machines_differ")));
  Results same_card = on_card(1, rates);
  same_card.context.date = "later";
  EXPECT_EQ(compared(baseline, same_card).status, 3);
  for (double& rate : rates) rate *= 0.75;
  EXPECT_EQ(compared(baseline, on_card(2, rates)).status, 3);
}

// These are a reduction on one idle host, first with its cores to itself and then with a neighbour.
TEST(ReportCauses, ARowThatSharedItsCoresMayHalveButOneThatHadThemMayNot) {
  const auto against_free_cores = [](double kept, double interference) {
    Results later = on_card(1, {23.5 * kept, 23.6 * kept, 23.7 * kept});
    later.context.date = "later";
    later.rows[0].rate.interference = interference;
    return compared(on_card(1, {23.5, 23.6, 23.7}), later);
  };
  const Judged shared = against_free_cores(0.51, share_lost_to_a_neighbour);
  EXPECT_EQ(shared.status, 4);
  EXPECT_THAT(shared.findings,
              ElementsAre(std::string("maybe_slower ") + plain_row + " interference"));
  EXPECT_EQ(against_free_cores(0.4, share_lost_to_a_neighbour).status, 3);
  EXPECT_EQ(against_free_cores(0.89, 0).status, 3);
}

TEST(ReportCauses, TheLoadOnACoreDecidesHowFarACleanRowMayHaveMoved) {
  const auto status = [](double kept, const char* spoiled_share, const char* threads) {
    const Settings settings{{"assay_spoiled_share", spoiled_share}, {"threads", threads}};
    return compared(operation(100, 100, settings), operation(100 * kept, 100 * kept, settings))
        .status;
  };
  EXPECT_EQ(status(0.7, "0", "2"), 3);
  EXPECT_EQ(status(0.7, "0.5", "2"), 4);
  EXPECT_EQ(status(0.99, "0.5", "2"), 4) << "what excuses a loss can hide one";
  EXPECT_EQ(status(0.2, "0.5", "2"), 3);
  EXPECT_EQ(status(0.7, "0.2", "128"), 3) << "so many threads seldom all have their cores";
  EXPECT_EQ(status(0.99, "0.2", "128"), 0);
  const Settings gpu{{"assay_spoiled_share", "0.5"}, {"device_id", "0"}};
  EXPECT_EQ(compared(operation(100, 100, gpu), operation(70, 70, gpu)).status, 3);
}

// As on a host whose hypervisor has put its cores on one cache in one run, and on two in the other.
TEST(ReportCauses, OnASharedHostARowMayLoseMoreThanItsControlButNotWithoutIt) {
  const Settings shared{{"assay_spoiled_share", "0.5"}, {"threads", "2"}};
  EXPECT_EQ(compared(operation(100, 100, shared), operation(48, 72, shared)).status, 4);
  EXPECT_THAT(compared(operation(100, 100, shared), operation(85, 99, shared)).findings,
              Contains(slower(plain_row, "software")));
}

// A loop on one thread follows its core's clock, which a contended native row hardly notices.
TEST(ReportCauses, AVariantOfAnotherKindWandersWhateverItsControlDoes) {
  const auto status = [](const char* spoiled_share) {
    const Settings settings{{"assay_spoiled_share", spoiled_share}, {"threads", "2"}};
    Results earlier = operation(100, 100, settings);
    Results later = operation(85, 99, settings);
    earlier.rows[0].role = later.rows[0].role = Role::other;
    return compared(earlier, later).status;
  };
  EXPECT_EQ(status("0.5"), 4);
  EXPECT_EQ(status("0"), 3);
}

// As between H100s, where rows that migrate pages scatter and those that stay on the card do not.
TEST(ReportCauses, ASteadyRowPassesThoughItsFamilyWanders) {
  const auto family = [](const char* date) {
    Results results =
        run({row("f/moves/a/t/1", {90, 100, 110}), row("f/moves/b/t/1", {90, 100, 110}),
             row("f/moves/c/t/1", {90, 100, 110}), row("f/stays/a/t/1", {100, 100.1, 99.9})},
            {{"date", date}});
    for (int i = 0; i < 3; ++i) results.rows[i].drift = 0.4;
    for (int i = 0; i < 40; ++i)
      results.rows.push_back(row(fmt::format("g/op{}/a/t/1", i), {100, 100.1, 99.9}));
    return results;
  };
  EXPECT_THAT(compared(family("earlier"), family("later")).findings, IsEmpty());
}

TEST(ReportCauses, ASmallLossOfAllRowsDoesNotExcuseALargeOneOfOneRow) {
  Simulator machine({.deviation = 0.005, .between_runs = 0.01}, 300);
  const Results before = machine.next();
  const Results after = machine.next_with([](std::size_t row) { return row == 5 ? 0.86 : 0.97; });
  EXPECT_EQ(compared(before, after).status, 3);
}

TEST(ReportCauses, RowsThatMeasureTheNeighboursAreJudgedOnlyIfAToleranceNamesThem) {
  Results result = operation(40, 0);
  result.rows[0].measures_neighbours = true;
  EXPECT_THAT(compared(operation(100, 0), result).findings, ElementsAre("not_judged"));
  EXPECT_THAT(compared(operation(100, 0), result).printed, HasSubstr("-60.0%"));
  EXPECT_EQ(compared(operation(100, 0), result, tolerating({"f/*=50"})).status, 3);
}

TEST(ReportCauses, RunsInTurnsShareTheMachinesNoise) {
  const std::vector<double> machine{100, 60, 85, 40, 97, 70, 55, 90, 100, 64};
  const auto side = [&](double speed, const char* pair) {
    std::vector<double> rates = machine;
    for (std::size_t i = 0; i < rates.size(); ++i)
      rates[i] *= speed * (speed < 1 && i % 2 == 0 ? 1.01 : 1);
    return run({row("a", rates)}, {{"assay_pair", pair}});
  };
  EXPECT_EQ(compared(side(1, "x"), side(0.99, "x")).status, 0);
  EXPECT_THAT(compared(side(1, "x"), side(0.9, "x")).findings, ElementsAre("slower a software"));
  EXPECT_EQ(compared(side(1, "x"), side(0.9, "y")).status, 4);
}

TEST(ReportPair, OneOfTwoLikeProcessesOnAHostMayBeAFewPercentSlowerThroughout) {
  const auto side = [](const std::vector<double>& rates) {
    return run({row("a", rates)}, {{"assay_pair", "x"}});
  };
  EXPECT_NE(compared(side(std::vector(7, 100.0)), side({97, 94, 97, 94, 93, 98, 94.6})).status, 3);
}

// Real runs, cut down to a few operations.

Results recorded(const std::string& name) {
  return std::get<Results>(read_any_results(ASSAY_REPORT_FIXTURES "/" + name + ".json"));
}

TEST(ReportRealRuns, TwoHealthyCardsPassEachOther) {
  EXPECT_EQ(compared(recorded("h100-a-kokkos-4.7"), recorded("h100-b-kokkos-4.7")).status, 0);
  EXPECT_EQ(compared(recorded("h100-b-kokkos-4.7"), recorded("h100-a-kokkos-4.7")).status, 0);
}

// Each pair is of one program on one virtual machine. In turn, the second run:
// - is 8% slower throughout;
// - has two repetitions a fifth down;
// - is steadily 9% slower, with a neighbour on each core in one turn of 70;
// - has its cores so placed that a launch takes twice as long.
TEST(ReportRealRuns, AHostThatWandersBetweenRunsIsUnsure) {
  for (const std::string pair : {"xeon-stream", "xeon-triad", "xeon-load", "epyc-launch"}) {
    const Judged judged = compared(recorded(pair + "-1"), recorded(pair + "-2"));
    EXPECT_EQ(judged.status, 4) << pair;
    EXPECT_THAT(judged.failed_hosts, IsEmpty()) << pair;
    EXPECT_NE(compared(recorded(pair + "-2"), recorded(pair + "-1")).status, 3) << pair;
  }
}

// In the second run more of a shared cache is free, and the tuned copy loses a quarter while the
// native one gains.
TEST(ReportRealRuns, AtTheEdgeOfTheCacheAControlDoesNotSpeakForItsRow) {
  Results earlier = recorded("xeon-edge-1");
  Results later = recorded("xeon-edge-2");
  EXPECT_EQ(compared(earlier, later).status, 4);
  earlier.context.cache_bytes = later.context.cache_bytes = 1e6;
  EXPECT_THAT(compared(earlier, later).findings,
              Contains(slower("stream/copy/tuned/double/30000000", "software")));
}

// In the second run the hypervisor has put both cores on one chiplet.
TEST(ReportRealRuns, CoresThatWereMovedAreUnsure) {
  const Judged judged = compared(recorded("epyc-moved-1"), recorded("epyc-moved-2"));
  EXPECT_EQ(judged.status, 4);
  EXPECT_THAT(judged.findings, Contains("cores_moved stream/triad/tuned/double/2000000 machine"));
}

TEST(ReportRealRuns, AHostThatWandersStillFailsIfKokkosLosesAndTheNativeRowHolds) {
  Results result = recorded("xeon-triad-2");
  result.rows.at(0).rate.median *= 0.8;
  EXPECT_THAT(compared(recorded("xeon-triad-1"), result).findings,
              Contains(slower("stream/triad/kokkos/double/55050240", "software")));
}

TEST(ReportRealRuns, WhatANewKokkosLosesOnOneCardIsTheSoftwares) {
  EXPECT_THAT(compared(recorded("h100-b-kokkos-4.7"), recorded("h100-b-kokkos-5.2")).findings,
              testing::IsSupersetOf({slower("irregular/spmv/kokkos/double/134217720", "software"),
                                     slower("view/index_6d/kokkos/double/134217728", "software"),
                                     slower("compute/fma/kokkos/float/12582912", "software")}));
}

}  // namespace
}  // namespace assay::report::made_up
