#include "common/corpus/text.h"

#include <algorithm>
#include <cstdint>

#include <unicode/errorcode.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/unistr.h>

#include "common/base/error.h"
#include "common/base/file.h"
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

}  // namespace

std::string read_text(const std::filesystem::path& path, const std::string& encoding) {
  constexpr std::size_t max_bytes = 256 << 20;
  const std::string bytes = read_file(path, max_bytes);
  icu::ErrorCode status;
  std::int32_t mark = 0;
  const char* marked = ucnv_detectUnicodeSignature(bytes.data(), bytes.size(), &mark, status);
  const std::string name = marked != nullptr ? marked : encoding;
  const icu::LocalUConverterPointer converter(ucnv_open(name.c_str(), status));
  if (status.isFailure()) {
    throw InputError("{} is not the name of an encoding", quote(name));
  }
  ucnv_setToUCallBack(converter.getAlias(), mark_bad_byte, nullptr, nullptr, nullptr, status);
  const icu::UnicodeString decoded(bytes.data() + mark, bytes.size() - mark, converter.getAlias(),
                                   status);
  std::string text = with_unix_line_ends(
      to_utf8(icu::Normalizer2::getNFCInstance(status)->normalize(decoded, status)));

  if (const auto bad = std::ranges::find(text, '\0'); bad != text.end()) {
    throw InputError(
        "{}:{}: not {} text; save the file as CSV in UTF-8, or name its encoding, as in "
        "--encoding windows-1252",
        path.string(), std::count(text.begin(), bad, '\n') + 1, name);
  }
  return text;
}

std::string_view trim(std::string_view text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  const auto is_blank = [](UChar32 letter) {
    return u_isUWhiteSpace(letter) || letter == U'\u200b' || letter == U'\ufeff';
  };
  std::int32_t begin = 0;
  std::int32_t end = text.size();
  UChar32 letter = 0;
  for (std::int32_t next = begin; begin < end; begin = next) {
    U8_NEXT(bytes, next, end, letter);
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
  return to_utf8(icu::UnicodeString::fromUTF8(text).foldCase());
}

std::string mend_punctuation(std::string_view text) {
  std::string mended;
  mended.reserve(text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\xc2' && static_cast<unsigned char>(text.at(at + 1)) <= 0x9f) {
      icu::UnicodeString(&text[++at], 1, "windows-1252").toUTF8String(mended);
    } else {
      mended += text[at];
    }
  }
  return mended;
}

}  // namespace emosweep
