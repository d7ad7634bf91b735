#include "kokkos/support/values.hpp"

#include <sstream>

namespace assay::test {

std::string number_text(long double number, int digits) {
  std::ostringstream text;
  text.precision(digits);
  text << number;
  return text.str();
}

void fail_on_value(std::string_view what, const std::string& actual, const std::string& expected) {
  Case::fail(std::string(what) + " is " + actual + ", expected " + expected);
}

void expect_count(std::string_view what, long double actual, long double expected) {
  if (actual != expected) fail_on_value(what, number_text(actual, 20), number_text(expected, 20));
}

void fail_on_element(std::string_view what, std::size_t position, std::size_t wrong,
                     const std::string& actual, const std::string& expected) {
  fail_on_value("element " + std::to_string(position) + " of " + std::string(what), actual,
                expected + "; wrong elements: " + std::to_string(wrong));
}

}  // namespace assay::test
