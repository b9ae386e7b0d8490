#pragma once

#include <filesystem>
#include <stop_token>
#include <string>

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
  int width() const { return width_; }

  // One of `file_name::encoder`, downloaded unless it is cached.
  std::filesystem::path file(const std::string& file_name) const;

 private:
  std::string find_revision() const;

  std::string name_;
  HttpClient hub_;
  std::filesystem::path cache_;
  std::string revision_;
  int width_ = 0;
};

}  // namespace emosweep
