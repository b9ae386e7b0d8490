#include "common/base/words.h"
#include "common/files/hub.h"
#include "scheduler/api/rest/handlers.h"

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

Handlers encoder_handlers() {
  return {{"add_encoder", add_encoder}, {"list_encoders", list_encoders}};
}

}  // namespace emosweep
