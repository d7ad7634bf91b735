// What the verdict of one run makes of its variants: families, losses and the roofline.

#include "present/losses.hpp"
#include "judged.hpp"

namespace assay::report::made_up {
namespace {

std::string variant_row(std::string_view name, std::string_view role, double rate,
                        std::string_view spelling = "") {
  return labelled(
      name,
      fmt::format("role={} unit=bytes{}{}", role, spelling.empty() ? "" : " spelling=", spelling),
      rate);
}

std::vector<std::string> losses_in(const std::vector<std::string>& entries) {
  const Results results = in_format_2(entries);
  std::vector<std::string> lines;
  for (const Line& line : losses_section(named_rows(results)).lines) {
    lines.push_back(joined(line.cells, "|"));
  }
  return lines;
}

TEST(ReportLosses, AreLargestFirstEachWithItsRatioAndRemedy) {
  EXPECT_THAT(
      losses_in(
          {variant_row("a/small/k/t/1", "plain", 10), variant_row("a/small/n/t/1", "native", 20),
           variant_row("a/large/k/t/1", "plain", 10), variant_row("a/large/n/t/1", "native", 170),
           variant_row("a/large/t/t/1", "tuned", 150, "long tiles"),
           variant_row("a/large/o/t/1", "other", 30, "short tiles"),
           variant_row("a/unspelled/k/t/1", "plain", 10),
           variant_row("a/unspelled/mine/t/1", "tuned", 16),
           variant_row("a/even/k/t/1", "plain", 10), variant_row("a/even/n/t/1", "native", 14)}),
      ElementsAre("a/large|t|10.0 B/s|170 B/s|17x|long tiles|15x",
                  "a/small|t|10.0 B/s|20.0 B/s|2.00x|nothing known|",
                  "a/unspelled|t|10.0 B/s|16.0 B/s|1.60x|see the variant mine|1.60x"));
}

TEST(ReportLosses, RecommendNoSpellingThatGainsNothingHere) {
  EXPECT_THAT(
      losses_in({variant_row("a/b/k/t/1", "plain", 10), variant_row("a/b/n/t/1", "native", 30),
                 variant_row("a/b/t/t/1", "tuned", 11, "long tiles")}),
      ElementsAre(HasSubstr("nothing known")));
}

TEST(ReportLosses, CompareOnlyRightRowsOfTheSameJobAtTheLargestSize) {
  EXPECT_THAT(
      losses_in({variant_row("a/b/k/t/1", "plain", 1), variant_row("a/b/n/t/1", "native", 9),
                 variant_row("a/b/k/t/2", "plain", 10), variant_row("a/b/n/t/2", "native", 10),
                 variant_row("a/b/unguarded/t/2", "other", 99),
                 variant_row("a/b/n/u/2", "native", 99),
                 variant_row("a/b/t/t/2", "tuned", 99) + R"(, "error_occurred": true)"}),
      IsEmpty());
}

TEST(ReportLosses, StayAShortListWithOneLineForEachRemedyOfAFamily) {
  std::vector<std::string> entries;
  for (int i = 0; i < 40; ++i) {
    entries.push_back(variant_row(fmt::format("f{}/op{}/k/t/1", i / 2, i), "plain", 1));
    entries.push_back(variant_row(fmt::format("f{}/op{}/t/t/1", i / 2, i), "tuned", 10 + i, "x"));
  }
  const std::vector<std::string> lines = losses_in(entries);
  ASSERT_EQ(lines.size(), 8U);
  EXPECT_THAT(lines[0], HasSubstr("f19/op39|"));
  EXPECT_THAT(lines[1], HasSubstr("f18/op37|"));
}

TEST(ReportFamilies, SumUpARunOfManyOperationsAfterItsLongTable) {
  std::vector<std::string> entries;
  for (int i = 1; i <= 30; ++i) {
    entries.push_back(variant_row(fmt::format("f/op{}/k/t/1", i), "plain", i));
    entries.push_back(variant_row(fmt::format("f/op{}/n/t/1", i), "native", 20));
  }
  const std::string text = shown({in_format_2(entries)}).printed;
  EXPECT_THAT(text, HasSubstr("f 30.0 B/s 0.05x to 1.50x 60 ok\n"));
  EXPECT_LT(text.find("f/op30"), text.find("Families"));
  entries.resize(4);
  EXPECT_THAT(shown({in_format_2(entries)}).printed, Not(HasSubstr("Families")));
}

TEST(ReportRoofline, NeedsARoofAndPlacesRowsByTheirIntensity) {
  std::vector entries{
      labelled("s/triad/k/double/1", "role=plain unit=bytes intensity=0.125", 8e9),
      labelled("s/triad/t/double/1", "role=tuned unit=bytes intensity=0.125", 16e9)};
  EXPECT_THAT(run_charts(in_format_2(entries)), Not(HasSubstr("Roofline")));
  entries.push_back(labelled("c/fma/k/double/1", "unit=flops", 5e10, "items_per_second"));
  entries.push_back(labelled("c/fma/n/double/1", "unit=flops", 7e10, "items_per_second"));
  const std::string charts = run_charts(in_format_2(entries));
  EXPECT_THAT(charts, HasSubstr("the best bandwidth of the dots, 16.0 GB/s"));
  EXPECT_THAT(charts, HasSubstr("double: 70.0 GFLOP/s"));
  EXPECT_THAT(charts, HasSubstr("s/triad/k/double/1: 1.00 GFLOP/s"));
  EXPECT_THAT(charts, HasSubstr("s/triad/t/double/1: 2.00 GFLOP/s"));
}

}  // namespace
}  // namespace assay::report::made_up
