#include "scheduler/api/named_encoder.h"

#include <mutex>
#include <utility>

#include "common/base/file.h"
#include "common/telemetry/log.h"

namespace emosweep {

NamedEncoder::NamedEncoder(const Services& services, std::string name, const std::string& preferred)
    : services_(services), name_(std::move(name)) {
  if (const auto stored = services.database.read().find("stored_encoder", name_, preferred)) {
    const Digest config = stored->at("files").at(file_name::encoder_config);
    revision_ = stored->at("revision");
    shape_ = read_encoder_shape(services.files.path(config), name_);
    return;
  }
  try {
    hub_.emplace(name_, services.stop);
  } catch (const InputError& error) {
    std::vector<std::string> names;
    for (const Json& encoder : services.database.read().rows("encoders")) {
      if (encoder.at("uploaded") == true) {
        names.push_back(encoder.at("name"));
      }
    }
    throw InputError("{}{}", error.what(),
                     names.empty() ? "" : fmt::format(" (added here: {})", fmt::join(names, ", ")));
  }
  revision_ = hub_->revision();
  shape_ = hub_->shape();
}

Files NamedEncoder::files() const {
  const auto stored = [&] {
    return services_.database.read().find("encoder_files", name_, revision_);
  };
  // So that two sweeps do not fetch the same gigabyte at once.
  static std::mutex mutex;
  std::unique_lock lock(mutex, std::defer_lock);
  auto known = stored();
  if (!known) {
    lock.lock();
    known = stored();
  }
  if (known) {
    return known->get<Files>();
  }
  log_info("fetching the encoder {}", name_);
  const ScratchFolder scratch(services_.files.scratch());
  Files files;
  for (const auto& [file, path] : hub_.value().fetch(scratch.path())) {
    files[file] = services_.files.copy_in(path);
  }
  Transaction transaction = services_.database.begin();
  transaction.rows("encoder_insert", name_, revision_, files);
  transaction.commit();
  return files;
}

}  // namespace emosweep
