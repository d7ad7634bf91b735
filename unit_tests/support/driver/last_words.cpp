#include "support/driver/last_words.hpp"

#include <cstdio>
#include <iostream>

namespace assay::test {
namespace {

class CopyingBuffer : public std::streambuf {
 public:
  explicit CopyingBuffer(Progress& progress) : progress_(progress) {}

 protected:
  int_type overflow(int_type letter) override {
    if (traits_type::eq_int_type(letter, traits_type::eof())) return traits_type::not_eof(letter);
    const char text = traits_type::to_char_type(letter);
    xsputn(&text, 1);
    return letter;
  }

  std::streamsize xsputn(const char* text, std::streamsize size) override {
    progress_.add_last_words({text, static_cast<std::size_t>(size)});
    std::fwrite(text, 1, size, stderr);
    return size;
  }

 private:
  Progress& progress_;
};

}  // namespace

void keep_last_words_in(Progress& progress) {
  // Never deleted, since std::cerr may be used until the process ends.
  static auto* const buffer = new CopyingBuffer(progress);
  std::cerr.rdbuf(buffer);
}

}  // namespace assay::test
