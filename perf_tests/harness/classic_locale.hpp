#pragma once

#include <clocale>
#include <locale>
#include <string>

namespace assay::bench {

/// While it lives, numbers are read and written as in the "C" locale, whatever the program has
/// set. Google Benchmark and Kokkos take the global locales of both C++ and C, and offer no way to
/// give them another.
class ClassicLocale {
 public:
  ClassicLocale() = default;
  ClassicLocale(const ClassicLocale&) = delete;
  ClassicLocale& operator=(const ClassicLocale&) = delete;

  ~ClassicLocale() {
    std::locale::global(of_streams_);
    std::setlocale(LC_ALL, of_c_.c_str());
  }

 private:
  // It comes first, because std::locale::global sets C's locale too.
  std::string of_c_ = std::setlocale(LC_ALL, nullptr);
  std::locale of_streams_ = std::locale::global(std::locale::classic());
};

template <class Function>
auto in_classic_locale(const Function& function) {
  const ClassicLocale classic;
  return function();
}

}  // namespace assay::bench
