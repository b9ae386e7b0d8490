#pragma once

#include <optional>
#include <string>

#include "common/files/hub.h"
#include "scheduler/api/services.h"

namespace emosweep {

// The RoBERTa that a sweep means by a name: the one uploaded under it, or else Hugging Face's.
class NamedEncoder {
 public:
  // It is the `preferred` revision, if the scheduler has that. Downloads no weights. Throws as
  // HubEncoder does.
  NamedEncoder(const Services& services, std::string name, const std::string& preferred);

  const std::string& revision() const { return revision_; }
  const EncoderShape& shape() const { return shape_; }

  // Brings them into the file store, unless they are there.
  Files files() const;

 private:
  const Services& services_;
  std::string name_;
  std::optional<HubEncoder> hub_;
  std::string revision_;
  EncoderShape shape_;
};

}  // namespace emosweep
