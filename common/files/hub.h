#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>

#include "common/files/encoder_files.h"
#include "common/files/http_client.h"

namespace emosweep {

// The latest revision of a RoBERTa model on Hugging Face. Files go into the cache that Hugging
// Face's own tools use, and HF_HOME, HF_HUB_CACHE, HF_ENDPOINT, HF_TOKEN and HF_HUB_OFFLINE mean
// what they do there. Without the network, the cached revision is used.
class HubEncoder {
 public:
  // Downloads only the model's configuration. Throws InputError if there is no such model or it is
  // of another kind, and Unavailable if that cannot be found out.
  explicit HubEncoder(const std::string& name, const std::stop_token& stop = {});

  const std::string& revision() const { return revision_; }
  const EncoderShape& shape() const { return shape_; }

  // Downloads what is not cached; see `gather_encoder`. Only whole files enter the cache.
  EncoderPaths fetch(const std::filesystem::path& scratch) const;

 private:
  std::string find_revision() const;
  std::optional<std::filesystem::path> find_file(const std::string& file) const;

  std::string name_;
  HttpClient hub_;
  std::filesystem::path cache_;
  std::string revision_;
  EncoderShape shape_;
};

}  // namespace emosweep
