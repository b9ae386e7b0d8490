#include "scheduler/api/rest/handlers.h"

namespace emosweep {
namespace {

Response put_file(const Call& call) {
  const Digest digest = Digest::parse(call.subject);
  call.services.files.adopt(call.request.upload, digest, call.caller.user);
  return {Json{{"digest", digest}}};
}

Response get_file(const Call& call) {
  const Digest digest = Digest::parse(call.subject);
  const bool sees_all = call.caller.role == Role::admin || call.caller.role == Role::worker;
  if (!call.services.files.has(digest) ||
      (!sees_all &&
       !call.services.database.read().find("file_is_visible", digest, call.caller.user))) {
    throw HttpError(404, "the scheduler has no file {}", digest.hex());
  }
  return file_response(call.services.files.path(digest));
}

}  // namespace

std::filesystem::path own_upload(const Call& call, const Digest& digest) {
  if (!call.services.files.has(digest) ||
      !call.services.database.read().find("uploaded_by", digest, call.caller.user)) {
    throw InputError("the file {} has not been uploaded", digest.hex());
  }
  return call.services.files.path(digest);
}

Handlers file_handlers() {
  return {{"put_file", put_file}, {"get_file", get_file}};
}

}  // namespace emosweep
