// What rows declare about themselves, from the label in a file to the verdict.

#include "assay/format/row_name.hpp"
#include "judged.hpp"

namespace assay::report::made_up {
namespace {

TEST(RowTraits, SurviveTheirLabel) {
  const format::RowTraits traits{Role::native, Unit::items, 0.15,  {{"add", "addresses", 32}},
                                 true,         0.6,         0.125, "a tile, role=best"};
  const std::string label = format::to_label(traits);
  EXPECT_EQ(label,
            "role=native unit=items drift=0.15 measures=neighbours healthy_share=0.6 curve=add "
            "axis=addresses at=32 intensity=0.125 spelling=a tile, role=best");
  EXPECT_EQ(format::parse_label(label), traits);
  EXPECT_EQ(format::parse_label("later=trait " + label), traits);
}

TEST(RowTraits, SayWhichRowsAreHeldAgainstTheLargestTriadWhereNoPeakIsKnown) {
  const std::vector entries{
      labelled("stream/triad/tuned/double/10", "unit=bytes", 400),
      labelled("stream/triad/tuned/double/1000", "unit=bytes", 80),
      labelled("ocean/mix/kokkos/double/10", "unit=bytes", 60),
      labelled("ocean/send/kokkos/double/10",
               format::to_label({.unit = Unit::bytes, .has_peak = false}), 8),
      labelled("ocean/count/kokkos/int/10", "unit=items", 8, "items_per_second")};
  const Results results = in_format_2(entries);
  EXPECT_EQ(results.rows[2].triad_fraction, 0.75);
  EXPECT_EQ(results.rows[3].triad_fraction, std::nullopt);
  EXPECT_EQ(results.rows[4].triad_fraction, std::nullopt);
  EXPECT_THAT(shown({results}).printed, HasSubstr("kokkos/double/10 60.0 B/s 75% 1 ok\n"));

  const Results with_peak =
      parse_results(json(entries, R"("assay_format": "2", "peak_bytes_per_second": "1000")"), "");
  EXPECT_THAT(shown({with_peak}).printed, Not(HasSubstr("Triad")));
}

TEST(RowTraits, DecideTheRatiosWhateverTheVariantsAreCalled) {
  const Results results =
      in_format_2({labelled("ocean/advect/old/double/10", "role=plain unit=bytes", 10),
                   labelled("ocean/advect/fortran/double/10", "role=native unit=bytes", 20),
                   labelled("ocean/advect/new/double/10", "role=tuned unit=bytes", 30),
                   labelled("ocean/advect/tuned/double/10", "role=other unit=bytes", 99)});
  const std::string text = shown({results}).printed;
  EXPECT_THAT(text, HasSubstr("ocean/advect new/double/10 30.0 B/s 0.50x 3.00x 1.50x 4 ok\n"));
  EXPECT_THAT(text, HasSubstr("For ocean, Kokkos/native is the variant old over the variant fort"));
}

TEST(RowTraits, PutOperationsOnACurve) {
  const std::string charts = run_charts(
      in_format_2({labelled("ocean/few/v/t/1", "unit=bytes curve=mix axis=tracers at=2", 5),
                   labelled("ocean/many/v/t/1", "unit=bytes curve=mix axis=tracers at=40", 7)}));
  EXPECT_THAT(charts, HasSubstr("Rate against the number of tracers"));
  EXPECT_THAT(charts, HasSubstr("v at 40: 7.00 B/s"));
}

TEST(RowTraits, ABadOneIsRefusedInAssaysFilesAndIgnoredInOthers) {
  for (const auto& [label, cause] : {std::pair{"role=best", "not 'best'"},
                                     {"unit=bytes drift=1.5", "not 1.5"},
                                     {"unit=bytes drift=nan", "not nan"},
                                     {"unit=bytes at=many", "not 'many'"},
                                     {"unit=bytes intensity=-1", "not -1"},
                                     {R"(unit=bytes spelling=a\nb)", "one line"},
                                     {"unit=items", "says that it counts items"}}) {
    const std::vector entries{labelled("a/b/c/d/1", label, 1)};
    EXPECT_THAT([&] { in_format_2(entries); }, ThrowsMessage<InputError>(HasSubstr(cause)));
    EXPECT_THAT(shown({parse_results(json(entries), "")}).banner, StartsWith("PASS"));
  }
}

TEST(RowNames, RefusePartsThatWouldNotReadBack) {
  EXPECT_EQ(format::to_string({"a", "b_1", "c", "d", 5}), "a/b_1/c/d/5");
  for (const char* part : {"", "x/y", "x y", "x\""}) {
    EXPECT_THROW(format::to_string({"a", part, "c", "d", 5}), InputError) << part;
  }
}

}  // namespace
}  // namespace assay::report::made_up
