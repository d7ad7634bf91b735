#include <gmock/gmock.h>

#include "judge/compare.hpp"
#include "judge/fleet/fleet_report.hpp"
#include "judge/history/history_report.hpp"
#include "judge/show.hpp"
#include "made_up.hpp"
#include "render/charts/charts.hpp"
#include "render/escape.hpp"

namespace assay::report::made_up {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string written(void (*write)(const Report&, std::ostream&), const Report& report) {
  std::ostringstream out;
  write(report, out);
  return out.str();
}

TEST(ReportEscape, ControlsAndStrayBytesAreSpelledOutAndLettersKept) {
  EXPECT_EQ(printable("a\x1b[2J\r\n\\ \"nœud\" 节点"), "a\\x1b[2J\\r\\n\\ \"nœud\" 节点");
  EXPECT_EQ(printable("caf\xE9!"), "caf\\xe9!");
  EXPECT_EQ(printable("\xC2\x9B"), "\\x9b");
}

TEST(ReportEscape, MarkupAndMarkdownStayText) {
  EXPECT_EQ(escape_markup("<a b=\"c\" d='&'>\x01"),
            "&#60;a b=&#34;c&#34; d=&#39;&#38;&#39;&#62;\\x01");
  EXPECT_EQ(escape_markdown("a|b *c* [d](e) `f` <g>\n"), R"(a\|b \*c\* \[d\](e) \`f\` \<g\>\\n)");
  EXPECT_EQ(escape_markdown("    1. x://y www.z 1.5"), R"(1\. x\://y www\.z 1.5)");
}

TEST(ReportOutput, NamesStayTextInEveryFormatOfEveryCommand) {
  const std::string odd = "<x>\x1b";
  const auto named = [&](double rate) {
    std::vector<Row> rows{wrong(odd, odd), unmeasured(odd + "2", RowState::skipped, odd)};
    for (const char* tail : {"_1/{0}/{0}/10", "_1/{0}/{0}/100", "_32/{0}/{0}/10"}) {
      rows.push_back(steady("atomic/" + odd + fmt::format(fmt::runtime(tail), odd), rate));
    }
    Results results = run(rows, {{"host_name", odd},
                                 {"device", odd},
                                 {"date", "2026-01-01T00:00:00Z"},
                                 {"assay_warnings", odd},
                                 {odd, odd + std::to_string(rate)}});
    results.source = odd;
    return results;
  };
  const Results fast = named(100);
  const Results slow = named(50);
  const Tolerances tolerances({"*" + odd + "*=6"});
  TestResults tests{
      odd, slow.context, {{odd, odd, TestStatus::failed, odd}}, {{odd, odd, odd, odd, odd}}, {}};
  tests.tally.add(TestStatus::failed);
  FleetBuilder nodes;
  HistoryBuilder runs;
  nodes.add(tests);
  for (const Results& node : {fast, fast, slow}) {
    nodes.add(node);
    runs.add(node);
  }
  const Fleet fleet = std::move(nodes).finish({odd});
  const FleetCriteria asked{{tolerances}};
  const FleetVerdict verdict = judge_fleet(fleet, asked);
  const History history = std::move(runs).finish({odd});
  const Trends trends = find_trends(history, tolerances);

  for (const auto& [report, charts] :
       {std::pair(show_report(slow, {}, tests), run_charts(slow)),
        {compare_report(fast, slow, {tolerances}),
         change_chart(run_changes(fast, slow, tolerances).rows)},
        {history_report(history, trends, {tolerances}), history_charts(history, trends)},
        {fleet_report(verdict, fleet.unreadable, asked), heat_maps(verdict.groups)}}) {
    std::ostringstream html;
    write_html(report, charts, html);
    EXPECT_THAT(charts, HasSubstr("&#60;x&#62;"));
    for (const std::string& text :
         {html.str(), written(write_junit, report), written(write_markdown, report)}) {
      EXPECT_THAT(text, Not(HasSubstr("<x>")));
      EXPECT_THAT(text, Not(HasSubstr("\x1b")));
    }
    for (const auto write : {write_terminal, write_csv, write_prometheus, write_failed_hosts,
                             write_ctest_measurements}) {
      EXPECT_THAT(written(write, report), Not(HasSubstr("\x1b")));
    }
  }
}

TEST(ReportOutput, JunitAndMarkdownAgreeWithTheVerdict) {
  const Report report = compare_report(
      run({steady("f/ok", 9), steady("f/slow", 9), steady("f/gone", 9),
           row("f/noisy", {8, 9, 10, 11, 12})}),
      run({steady("f/ok", 9), steady("f/slow", 6), row("f/noisy", {7, 8, 9, 10, 11})}));
  const std::string junit = written(write_junit, report);
  EXPECT_THAT(junit, HasSubstr(R"(tests="4" failures="2" errors="0" skipped="1")"));
  EXPECT_THAT(junit, HasSubstr(R"(name="f/slow"><failure message="slower: 6.00 B/s against 9.00)"));
  const std::string markdown = written(write_markdown, report);
  EXPECT_THAT(markdown, testing::StartsWith("## FAIL: 1 row slower; 1 row missing;"));
  EXPECT_THAT(markdown, HasSubstr("| Row | Why |\n|---|---|\n| f/gone | not in the result |\n"));
}

TEST(ReportEscape, CellsLabelsAndHostsStayText) {
  EXPECT_EQ(escape_csv("a,\"b\"\n"), R"("a,""b""\n")");
  EXPECT_EQ(escape_csv("=SUM(A1)"), "'=SUM(A1)");
  EXPECT_EQ(escape_label("a\"b\\c"), R"(a\"b\\c)");
  EXPECT_EQ(escape_host("n-1.site"), "n-1.site");
  EXPECT_EQ(escape_host("-n1,n2 $(x)\n"), "_n1_n2___x__");
}

TEST(ReportOutput, OtherProgramsGetEachRowWithItsVerdict) {
  const Report report = compare_report(
      run({steady("ok", 10), steady("slow", 10), steady("gone", 10)}),
      run({steady("ok", 10), steady("slow", 6)}, {{"host_name", "n1"}, {"rank", "3"}}));
  EXPECT_EQ(written(write_csv, report),
            "host,rank,gpu,file,kind,name,verdict,fails,unit,rate,peak_fraction,reference,change\n"
            "n1,3,,run.json,node,,failed,1,,,,,\n"
            "n1,3,,run.json,row,ok,unchanged,0,bytes,10,,10,0\n"
            "n1,3,,run.json,row,slow,slower,1,bytes,6,,10,-0.4\n"
            "n1,3,,run.json,row,gone,missing,1,,,,,\n");
  const std::string metrics = written(write_prometheus, report);
  EXPECT_THAT(metrics, HasSubstr("\nassay_exit_status 3\n"));
  EXPECT_THAT(metrics, HasSubstr(R"(assay_row_bytes_per_second{host="n1",rank="3",row="slow"} 6)"));
  EXPECT_THAT(metrics,
              HasSubstr(R"(assay_row_fails{host="n1",rank="3",row="slow",verdict="slower"} 1)"));
  EXPECT_EQ(written(write_failed_hosts, report), "n1\n");
  EXPECT_THAT(written(write_ctest_measurements, report),
              HasSubstr("<CTestMeasurement type=\"numeric/double\" name=\"slow (bytes/s)\">6<"));
}

TEST(ReportOutput, AWrongBaselineDrainsNoHost) {
  const Report report =
      compare_report(run({wrong("a")}), run({steady("a", 1)}, {{"host_name", "n1"}}));
  EXPECT_EQ(report.status, exit_wrong);
  EXPECT_EQ(written(write_failed_hosts, report), "");
}

TEST(ReportOutput, ATableThatIsCutShortSaysSo) {
  const Report report = show_report(run(std::vector(302, wrong("a"))));
  EXPECT_THAT(written(write_markdown, report), HasSubstr("Not shown: 2 more lines."));
}

TEST(ReportCharts, BarsAreSharesOfThePeakOrElseOfTheFastest) {
  Results results =
      run({steady("stream/set/kokkos/double/10", 20), steady("stream/set/tuned/double/10", 80)});
  EXPECT_THAT(run_charts(results), HasSubstr(R"(class="kokkos" style="width:25.0%")"));
  for (Row& each : results.rows) each.peak_fraction = each.rate.median / 200;
  EXPECT_THAT(run_charts(results), HasSubstr(R"(class="kokkos" style="width:10.0%")"));
}

TEST(ReportCharts, SlowerRowsLieLeftOfUnchangedOnesAndFasterOnesRight) {
  const std::string chart = change_chart(
      run_changes(run({steady("a", 100), steady("b", 100), steady("c", 100)}),
                  run({steady("a", 85), steady("b", 100), steady("c", 110)}), Tolerances())
          .rows);
  const auto x_of = [&](const std::string& colour) {
    return std::stod(chart.substr(chart.rfind("cx=", chart.rfind("class=\"" + colour)) + 4));
  };
  EXPECT_LT(x_of("slower"), x_of("same"));
  EXPECT_LT(x_of("same"), x_of("faster"));
}

TEST(ReportCharts, LinesNeedTwoSizesOrTwoLevelsOfContention) {
  Results results =
      run({steady("scan/sum/tuned/double/1000", 2), steady("atomic/add_1/kokkos/int/500", 3)});
  EXPECT_THAT(run_charts(results), Not(HasSubstr("<polyline")));
  results.rows.push_back(steady("scan/sum/tuned/double/10000", 8));
  results.rows.push_back(steady("atomic/add_n/kokkos/int/500", 9));
  add_format_1_traits(results);
  const std::string charts = run_charts(results);
  EXPECT_THAT(charts, HasSubstr(R"(<polyline class="tuned" points="62.0,120.5 330.0,8.0 "/>)"));
  EXPECT_THAT(charts, HasSubstr("kokkos at 500: 9.00 B/s"));
}

}  // namespace
}  // namespace assay::report::made_up
