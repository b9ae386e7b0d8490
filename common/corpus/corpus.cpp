#include "common/corpus/corpus.h"

#include "common/corpus/assemble.h"
#include "common/corpus/layout.h"

namespace emosweep {

Corpus read_corpus(const std::filesystem::path& path, const ReadOptions& options,
                   const std::string& shown) {
  const std::string name = shown.empty() ? path.string() : shown;
  Corpus corpus = assemble(read_tables(path, name, options), options);
  try {
    check_dataset(corpus.dataset);
  } catch (const InputError& error) {
    throw InputError("{}: {}", name, error.what());
  }
  constexpr std::size_t most_warnings = 20;
  if (const std::size_t count = corpus.warnings.size(); count > most_warnings) {
    // The last one stays, since it may sum up the whole corpus.
    corpus.warnings.erase(corpus.warnings.begin() + most_warnings - 1, corpus.warnings.end() - 1);
    corpus.warnings.push_back(fmt::format("{} more warnings are not shown", count - most_warnings));
  }
  return corpus;
}

}  // namespace emosweep
