#include "common/formats/text.h"

#include <algorithm>
#include <cstdint>

#include <unicode/bytestream.h>
#include <unicode/errorcode.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include "common/base/error.h"
#include "common/base/words.h"

namespace emosweep {
namespace {

std::string to_utf8(const icu::UnicodeString& text) {
  std::string bytes;
  return text.toUTF8String(bytes);
}

// Makes a byte that does not fit the encoding a NUL, which no text file has.
void mark_bad_byte(const void* /*context*/, UConverterToUnicodeArgs* arguments,
                   const char* /*bytes*/, std::int32_t /*length*/, UConverterCallbackReason reason,
                   UErrorCode* status) {
  if (reason <= UCNV_IRREGULAR) {
    const UChar mark = 0;
    *status = U_ZERO_ERROR;
    ucnv_cbToUWriteUChars(arguments, &mark, 1, 0, status);
  }
}

// Moves `next` past it.
UChar32 next_letter(const std::uint8_t* bytes, std::int32_t& next, std::int32_t end) {
  UChar32 letter = 0;
  U8_NEXT(bytes, next, end, letter);  // NOLINT(bugprone-inc-dec-in-conditions)
  return letter;
}

std::string with_unix_line_ends(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  for (char previous = 0; const char letter : text) {
    if (letter != '\n' || previous != '\r') {
      result += letter == '\r' ? '\n' : letter;
    }
    previous = letter;
  }
  return result;
}

std::string normalize(std::string_view text, const icu::Normalizer2* (*form)(UErrorCode&)) {
  icu::ErrorCode status;
  std::string result;
  icu::StringByteSink sink(&result);
  form(status)->normalizeUTF8(0, text, sink, nullptr, status);
  return result;
}

std::string mend_latin1(std::string_view text) {
  std::string mended;
  mended.reserve(text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("\u00a0")) {
      mended += ' ';
      ++at;
    } else if (text[at] == '\xc2' && at + 1 < text.size() &&
               static_cast<unsigned char>(text[at + 1]) <= 0x9f) {
      icu::UnicodeString(&text[++at], 1, "windows-1252").toUTF8String(mended);
    } else {
      mended += text[at];
    }
  }
  return mended;
}

}  // namespace

Source decode(Source source, const std::string& encoding, std::string_view advice) {
  std::string& bytes = source.bytes;
  icu::ErrorCode status;
  std::int32_t mark = 0;
  const char* marked = ucnv_detectUnicodeSignature(bytes.data(), bytes.size(), &mark, status);
  const std::string name = marked != nullptr ? marked : encoding;
  const icu::LocalUConverterPointer converter(ucnv_open(name.c_str(), status));
  if (status.isFailure()) {
    throw InputError("{} is not the name of an encoding", quote(name));
  }
  ucnv_setToUCallBack(converter.getAlias(), mark_bad_byte, nullptr, nullptr, nullptr, status);
  bytes = to_utf8({bytes.data() + mark, static_cast<std::int32_t>(bytes.size() - mark),
                   converter.getAlias(), status});
  bytes = with_unix_line_ends(bytes);

  if (const auto bad = std::ranges::find(bytes, '\0'); bad != bytes.end()) {
    throw InputError("{}:{}: not {} text; {}", source.name,
                     std::count(bytes.begin(), bad, '\n') + 1, name, advice);
  }
  return source;
}

bool is_utf8(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, text.data(), text.size(), &status);
  return status != U_INVALID_CHAR_FOUND;
}

std::string respell(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80 && byte != '\r'; })) {
    return std::string(text);
  }
  return normalize(mend_latin1(with_unix_line_ends(text)), icu::Normalizer2::getNFCInstance);
}

std::string tidy(std::string_view text) {
  return respell(trim(text));
}

std::string_view trim(std::string_view text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  const auto is_blank = [](UChar32 letter) {
    return u_isUWhiteSpace(letter) || letter == 0x200b || letter == 0xfeff;
  };
  std::int32_t begin = 0;
  std::int32_t end = text.size();
  UChar32 letter = 0;
  for (std::int32_t next = begin; begin < end; begin = next) {
    letter = next_letter(bytes, next, end);
    if (!is_blank(letter)) {
      break;
    }
  }
  for (std::int32_t next = end; begin < end; end = next) {
    U8_PREV(bytes, begin, next, letter);
    if (!is_blank(letter)) {
      break;
    }
  }
  return text.substr(begin, end - begin);
}

std::string fold_case(std::string_view text) {
  return normalize(text, icu::Normalizer2::getNFKCCasefoldInstance);
}

std::string bare_letters(std::string_view text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  icu::UnicodeString letters;
  for (std::int32_t next = 0, end = text.size(); next < end;) {
    const UChar32 letter = next_letter(bytes, next, end);
    if (u_isalnum(letter)) {
      letters.append(u_foldCase(letter, U_FOLD_CASE_DEFAULT));
    }
  }
  return to_utf8(letters);
}

std::vector<std::string_view> split_words(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(std::min(text.size(), word.size() + 1));
    if (!trim(word).empty()) {
      words.push_back(trim(word));
    }
  }
  return words;
}

bool Lines::next() {
  for (line_ = {}; line_.empty() && !rest_.empty(); ++number_) {
    const std::string_view whole = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(rest_.size(), whole.size() + 1));
    line_ = trim(whole);
  }
  return !line_.empty();
}

}  // namespace emosweep
