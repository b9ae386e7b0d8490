#include "models/text/pattern.h"

#include <array>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "common/base/error.h"

namespace emosweep {
namespace {

PCRE2_SPTR units(std::string_view text) {
  return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

[[noreturn]] void fail(int status) {
  std::array<char, 256> message{};
  pcre2_get_error_message(status, reinterpret_cast<PCRE2_UCHAR*>(message.data()), message.size());
  throw Error("cannot split the text: {}", message.data());
}

}  // namespace

Pattern::Pattern(std::string_view expression) {
  int status = 0;
  PCRE2_SIZE offset = 0;
  code_.reset(pcre2_compile(units(expression), expression.size(), PCRE2_UTF | PCRE2_UCP, &status,
                            &offset, nullptr),
              pcre2_code_free);
  if (!code_) {
    fail(status);
  }
  pcre2_jit_compile(code_.get(), PCRE2_JIT_COMPLETE);
}

std::vector<std::string_view> Pattern::find_all(std::string_view text) const {
  const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match(
      pcre2_match_data_create_from_pattern(code_.get(), nullptr), pcre2_match_data_free);
  const PCRE2_SIZE* span = pcre2_get_ovector_pointer(match.get());
  std::vector<std::string_view> found;
  for (std::size_t from = 0;; from = span[1]) {
    // The first call checks all of the text.
    const int status = pcre2_match(code_.get(), units(text), text.size(), from,
                                   from > 0 ? PCRE2_NO_UTF_CHECK : 0, match.get(), nullptr);
    if (status == PCRE2_ERROR_NOMATCH) {
      return found;
    }
    if (status < 0) {
      fail(status);
    }
    found.push_back(text.substr(span[0], span[1] - span[0]));
  }
}

std::string Pattern::replace_all(std::string_view text, std::string_view replacement) const {
  std::string replaced(2 * text.size() + 1, '\0');
  PCRE2_SIZE size = replaced.size();
  const int status = pcre2_substitute(code_.get(), units(text), text.size(), 0,
                                      PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_EXTENDED, nullptr,
                                      nullptr, units(replacement), replacement.size(),
                                      reinterpret_cast<PCRE2_UCHAR*>(replaced.data()), &size);
  if (status < 0) {
    fail(status);
  }
  replaced.resize(size);
  return replaced;
}

}  // namespace emosweep
