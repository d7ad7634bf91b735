
#include "assay/format/escape.hpp"
#include "judged.hpp"

namespace assay::report::made_up {
namespace {

using namespace format;  // NOLINT(google-build-using-namespace)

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
  const Criteria criteria = tolerating({"*" + odd + "*=6"});
  TestResults tests{
      odd, slow.context, {{odd, odd, TestStatus::failed, odd}}, {{odd, odd, odd, odd, odd}}, {}};
  tests.tally.add(TestStatus::failed);
  for (const Judged& judged : {shown({slow, tests}), compared(fast, slow, criteria),
                               as_a_history({fast, fast, slow, tests}, criteria),
                               as_a_fleet({fast, fast, slow, tests}, criteria)}) {
    EXPECT_THAT(judged.charts, HasSubstr("&#60;x&#62;"));
    for (const char* format : {"html", "junit", "markdown"})
      EXPECT_THAT(judged.exports.at(format), Not(HasSubstr("<x>")));
    for (const auto& [format, text] : judged.exports)
      EXPECT_THAT(text + judged.printed, Not(HasSubstr("\x1b"))) << format;
  }
}

TEST(ReportOutput, JunitAndMarkdownAgreeWithTheVerdict) {
  const Judged judged =
      compared(run({steady("f/ok", 9), steady("f/slow", 9), steady("f/gone", 9),
                    row("f/noisy", {8, 9, 10, 11, 12})}),
               run({steady("f/ok", 9), steady("f/slow", 6), row("f/noisy", {7, 8, 9, 10, 11})}));
  EXPECT_THAT(judged.exports.at("junit"),
              HasSubstr(R"(tests="4" failures="2" errors="0" skipped="1")"));
  EXPECT_THAT(judged.exports.at("junit"),
              HasSubstr(R"(name="f/slow"><failure message="slower: -33.3%: 6.00 B/s against)"));
  EXPECT_THAT(judged.exports.at("markdown"),
              StartsWith("## FAIL: 1 row slower (cause: unknown); 1 row missing;"));
  EXPECT_THAT(judged.exports.at("markdown"), HasSubstr("|  | f/gone | missing |\n"));
}

TEST(ReportEscape, CellsLabelsAndHostsStayText) {
  EXPECT_EQ(escape_csv("a,\"b\"\n"), R"("a,""b""\n")");
  EXPECT_EQ(escape_csv("=SUM(A1)"), "'=SUM(A1)");
  EXPECT_EQ(escape_label("a\"b\\c"), R"(a\"b\\c)");
  EXPECT_EQ(escape_host("n-1.site"), "n-1.site");
  EXPECT_EQ(escape_host("-n1,n2 $(x)\n"), "_n1_n2___x__");
}

TEST(ReportOutput, OtherProgramsGetEachRowAndEachFinding) {
  const Judged judged =
      compared(run({steady("ok", 10), steady("slow", 10), steady("gone", 10)}),
               run({steady("ok", 10), steady("slow", 6)}, {{"host_name", "n1"}, {"rank", "3"}}));
  EXPECT_EQ(judged.exports.at("csv"),
            "host,rank,gpu,file,kind,name,verdict,fails,unit,rate,peak_fraction,reference,change,"
            "cause,action\n"
            "n1,3,,run.json,node,,failed,1,,,,,,,\n"
            "n1,3,,run.json,row,ok,unchanged,0,bytes,10,,10,0,,\n"
            "n1,3,,run.json,row,slow,slower,1,bytes,6,,10,-0.4,machine,\n"
            "n1,3,,run.json,row,gone,missing,1,,,,,,,\n"
            "n1,3,,run.json,finding,slow,slower,1,,,,,,machine,drain\n"
            "n1,3,,run.json,finding,gone,missing_row,1,,,,,,,rerun\n");
  for (const char* line :
       {"\nassay_exit_status 3\n", R"(assay_row_bytes_per_second{host="n1",rank="3",row="slow"} 6)",
        R"(assay_row_fails{host="n1",rank="3",row="slow",verdict="slower"} 1)",
        R"(assay_findings{host="n1",rank="3",reason="slower",cause="machine"} 1)"})
    EXPECT_THAT(judged.exports.at("prometheus"), HasSubstr(line));
  EXPECT_THAT(judged.exports.at("ctest-measurements"),
              HasSubstr("<CTestMeasurement type=\"numeric/double\" name=\"slow (bytes/s)\">6<"));
}

TEST(ReportOutput, EveryReasonHasItsOwnCodeAndItsWords) {
  std::set<std::string_view> codes;
  for (int number = 0; number <= static_cast<int>(Reason::more_nodes); ++number) {
    const Finding finding{static_cast<Reason>(number), Subject::row, "a", 1, 2, "because"};
    EXPECT_TRUE(codes.insert(code_of(finding.reason)).second);
    EXPECT_THAT(clause_for(finding, 2), Not(IsEmpty()));
    EXPECT_THAT(describe(finding), Not(IsEmpty()));
  }
  EXPECT_EQ(code_of(Reason::more_nodes), "more_nodes");
}

TEST(ReportOutput, ATableThatIsCutShortSaysSo) {
  std::vector<Row> rows;
  while (rows.size() < 302) rows.push_back(wrong(std::to_string(rows.size())));
  EXPECT_THAT(shown({run(rows)}).exports.at("markdown"), HasSubstr("Not shown: 2 more lines."));
}

TEST(ReportCharts, BarsAreSharesOfThePeakOrElseOfTheFastest) {
  Results results =
      run({steady("stream/set/kokkos/double/10", 20), steady("stream/set/tuned/double/10", 80)});
  EXPECT_THAT(run_charts(results), HasSubstr(R"(class="kokkos" style="width:25.0%")"));
  for (Row& each : results.rows) each.peak_fraction = each.rate.median / 200;
  EXPECT_THAT(run_charts(results), HasSubstr(R"(class="kokkos" style="width:10.0%")"));
}

TEST(ReportCharts, SlowerRowsLieLeftOfUnchangedOnesAndFasterOnesRight) {
  const std::string chart = compared(run({steady("a", 100), steady("b", 100), steady("c", 100)}),
                                     run({steady("a", 85), steady("b", 100), steady("c", 110)}))
                                .charts;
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
  add_missing_traits(results);
  const std::string charts = run_charts(results);
  EXPECT_THAT(charts, HasSubstr(R"(<polyline class="tuned" points="62.0,120.5 330.0,8.0 "/>)"));
  EXPECT_THAT(charts, HasSubstr("kokkos at 500: 9.00 B/s"));
}

}  // namespace
}  // namespace assay::report::made_up
