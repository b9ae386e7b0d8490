#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/formats/source.h"

namespace emosweep {

// As UTF-8 with "\n" for every line end. It is read in the encoding that its byte order mark names,
// or else in `encoding`. Throws InputError with the line of a byte that does not fit, and `advice`.
Source decode(Source source, const std::string& encoding,
              std::string_view advice = "save it as UTF-8");

bool is_utf8(std::string_view text);

// The one spelling of UTF-8 text that may be saved in several: with accents composed, "\n" for line
// ends and plain spaces for no-break ones. It also has Windows-1252's punctuation in place of the
// control characters U+0080 to U+009F, which that becomes when read as Latin-1, as in older copies
// of MELD.
std::string respell(std::string_view text);

// Respelt and trimmed.
std::string tidy(std::string_view text);

// Without the white space at its ends, no-break spaces included.
std::string_view trim(std::string_view text);

// A form in which names that differ only by case, or by the form of their letters, are equal.
std::string fold_case(std::string_view text);

// Only the letters and digits, with their case folded.
std::string bare_letters(std::string_view text);

// What stands between the separators, trimmed. Empty pieces are left out.
std::vector<std::string_view> split_words(std::string_view text, std::string_view separators);

// The lines that are not blank, trimmed.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  // Moves on to the next one, if there is one.
  bool next();

  std::string_view text() const { return line_; }
  int number() const { return number_; }

 private:
  std::string_view rest_;
  std::string_view line_;
  int number_ = 0;
};

}  // namespace emosweep
