#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace emosweep {

// The file as composed UTF-8 with "\n" for every line end. It is read in the encoding that its byte
// order mark names, or else in `encoding`. Throws InputError with the line of a byte that does not
// fit.
std::string read_text(const std::filesystem::path& path, const std::string& encoding);

// Without the white space at its ends, no-break spaces included.
std::string_view trim(std::string_view text);

// A form in which names that differ only by case are equal.
std::string fold_case(std::string_view text);

// Puts Windows-1252's punctuation in place of the control characters U+0080 to U+009F, which it
// becomes when read as Latin-1. Older copies of MELD have them in a quarter of their rows.
std::string mend_punctuation(std::string_view text);

}  // namespace emosweep
