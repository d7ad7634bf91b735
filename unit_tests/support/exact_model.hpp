#pragma once

// The true sum of finite numbers, in binary digits, rounded by the C library's reading of them.

#include <cmath>
#include <cstdlib>
#include <string>
#include <vector>

namespace assay::test {

template <class T>
T exact_model(const std::vector<T>& terms) {
  constexpr int lowest_exponent = -1200;
  // How often each power of two is in the sum.
  std::vector<long> counts(2400);
  for (const T term : terms) {
    int exponent = 0;
    const auto mantissa =
        static_cast<long long>(std::ldexp(std::frexp(double{term}, &exponent), 53));
    for (int bit = 0; bit < 53; ++bit) {
      counts[exponent - 53 + bit - lowest_exponent] += mantissa / (1LL << bit) % 2;
    }
  }
  for (const int sign : {1, -1}) {
    std::string digits;
    long carry = 0;
    for (std::size_t first = 0; first < counts.size(); first += 4) {
      for (int bit = 0; bit < 4; ++bit) carry += sign * counts[first + bit] * (1L << bit);
      digits += "0123456789abcdef"[carry & 15];
      carry >>= 4;
    }
    if (carry < 0) continue;
    std::string text = sign > 0 ? "0x" : "-0x";
    text.append(digits.rbegin(), digits.rend()).append("p").append(std::to_string(lowest_exponent));
    return sizeof(T) == 4 ? std::strtof(text.c_str(), nullptr)
                          : static_cast<T>(std::strtod(text.c_str(), nullptr));
  }
  std::abort();
}

}  // namespace assay::test
