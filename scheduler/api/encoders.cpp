#include "scheduler/api/encoders.h"

#include <mutex>
#include <utility>

#include "common/base/file.h"
#include "common/base/words.h"
#include "common/telemetry/log.h"
#include "scheduler/api/call.h"

namespace emosweep {
namespace {

struct NewEncoder {
  std::string name;
  Files files;
};

void from_json(const Json& json, NewEncoder& encoder) {
  encoder.name = json.at("name");
  for (const char* file : file_name::encoder) {
    encoder.files[file] = json.at("files").at(file).get<Digest>();
  }
}

Response add_encoder(const Call& call) {
  const auto [name, files] = call.body<NewEncoder>();
  check_encoder_name(name);
  EncoderPaths paths;
  for (const auto& [file, digest] : files) {
    paths[file] = own_upload(call, digest);
  }
  check_encoder(paths, name);
  Transaction transaction = call.services.database.begin();
  const auto added =
      transaction.find("encoder_upload", name, Digest::of(dump_json(files)).hex(), files);
  if (!added) {
    throw HttpError(409,
                    "the encoder {} exists, with other files; an encoder never changes, so choose "
                    "another name",
                    quote(name));
  }
  transaction.commit();
  return {*added};
}

Response list_encoders(const Call& call) {
  return {Json(call.services.database.read().rows("encoders"))};
}

}  // namespace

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

Handlers encoder_handlers() {
  return {{"add_encoder", add_encoder}, {"list_encoders", list_encoders}};
}

}  // namespace emosweep
