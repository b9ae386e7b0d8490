#include "scheduler/api/call.h"

namespace emosweep {

Response put_file(const Call& call) {
  const Digest digest = Digest::parse(call.subject);
  call.services.files.adopt(call.request.upload, digest);
  return {Json{{"digest", digest}}};
}

Response get_file(const Call& call) {
  const Digest digest = Digest::parse(call.subject);
  if (!call.services.files.has(digest)) {
    throw HttpError(404, "the scheduler has no file {}", digest.hex());
  }
  return {.content{std::in_place_index<1>, call.services.files.path(digest)}};
}

}  // namespace emosweep
