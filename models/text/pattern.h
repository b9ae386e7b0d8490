#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct pcre2_real_code_8;

namespace emosweep {

// A PCRE2 expression over UTF-8, with Unicode's classes. Text that is not UTF-8 throws Error.
class Pattern {
 public:
  explicit Pattern(std::string_view expression);

  // The expression must not match the empty string.
  std::vector<std::string_view> find_all(std::string_view text) const;

  // `replacement` is in PCRE2's extended syntax, and may make a match at most twice as long.
  std::string replace_all(std::string_view text, std::string_view replacement) const;

 private:
  std::shared_ptr<pcre2_real_code_8> code_;
};

}  // namespace emosweep
