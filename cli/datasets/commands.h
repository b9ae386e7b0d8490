#pragma once

#include <optional>
#include <string>

#include "common/corpus/options.h"

namespace emosweep::cli {

struct CorpusOptions {
  std::string path;
  ReadOptions reading;
};

struct FetchOptions {
  std::string corpus;
  std::optional<std::string> from;  // A mirror.
  std::optional<std::string> out;
};

void dataset_inspect(const CorpusOptions& corpus, bool json);
void dataset_add(const std::string& name, const CorpusOptions& corpus,
                 const std::optional<std::string>& project, bool json);
void dataset_fetch(const FetchOptions& options, bool json);
void dataset_ls(bool json);
void dataset_rm(const std::string& name, bool is_confirmed, bool json);

void encoder_add(const std::string& name, const std::string& folder, bool json);
void encoder_ls(bool json);

}  // namespace emosweep::cli
