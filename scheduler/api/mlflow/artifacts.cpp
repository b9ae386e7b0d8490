#include <algorithm>
#include <ranges>

#include "common/base/words.h"
#include "scheduler/api/mlflow/handlers.h"
#include "scheduler/api/mlflow/held_run.h"

namespace emosweep::mlflow {
namespace {

constexpr std::size_t longest_path = 1000;
constexpr std::uint64_t max_artifact_bytes = std::uint64_t{64} << 30U;

// A path is only ever a key in a table. It is checked for the sake of the clients that download it.
struct Address {
  std::string run;
  std::string path;  // Empty for the run's whole folder.
};

Address read_address(std::string_view text) {
  text.remove_suffix(text.ends_with('/') ? 1 : 0);
  const auto is_odd_letter = [](unsigned char letter) { return letter < ' ' || letter == '\\'; };
  const auto is_odd_part = [](const auto& letters) {
    const std::string_view part(letters.begin(), letters.end());
    return part.empty() || part == "." || part == "..";
  };
  if (text.empty() || text.size() > longest_path || std::ranges::any_of(text, is_odd_letter) ||
      std::ranges::any_of(std::views::split(text, '/'), is_odd_part)) {
    throw InputError(
        "an artifact's path is a run's id and then names, with '/' between them, no '.', '..', "
        "backslash or control character, and at most {} bytes; {} is not",
        longest_path, quote(text));
  }
  const std::size_t slash = std::min(text.find('/'), text.size());
  return {std::string(text.substr(0, slash)),
          std::string(text.substr(std::min(slash + 1, text.size())))};
}

Response list_artifacts(const Call& call) {
  const Address folder = read_address(call.text("path").value_or(""));
  Transaction transaction = call.services.database.begin();
  const Json run = find_run(call, transaction, folder.run);
  Json files = Json::array();
  for (const Json& entry :
       transaction.rows("artifacts", run.at("id"), folder.path.empty() ? "" : folder.path + "/")) {
    const auto digest = entry.at("digest").get<std::optional<Digest>>();
    if (!digest) {
      files.push_back({{"path", entry.at("name")}, {"is_dir", true}});
    } else if (call.services.files.has(*digest)) {
      files.push_back({{"path", entry.at("name")},
                       {"is_dir", false},
                       {"file_size", file_size(call.services.files.path(*digest))}});
    }
  }
  return {Json{{"files", std::move(files)}}};
}

Response get_artifact(const Call& call) {
  const Address file = read_address(call.subject);
  Transaction transaction = call.services.database.begin();
  const Json run = find_run(call, transaction, file.run);
  const auto digest = transaction.find("artifact", run.at("id"), file.path);
  if (!digest || !call.services.files.has(*digest)) {
    throw HttpError(404, "run {} has no artifact {}", file.run, quote(file.path));
  }
  return as_download(file_response(call.services.files.path(*digest)),
                     std::filesystem::path(file.path).filename().string());
}

HeldRun hold_for_upload(const Call& call, Transaction& transaction, const Address& file) {
  HeldRun held(call, transaction, file.run);
  if (file.path.empty()) {
    throw InputError("an artifact needs a name after its run's id");
  }
  if (const auto other = transaction.find("artifact_in_the_way", held.run.id, file.path)) {
    throw InputError("run {} has {}, so {} would be both a file and a folder", file.run,
                     quote(other->get<std::string>()), quote(file.path));
  }
  return held;
}

Response put_artifact(const Call& call) {
  const Address file = read_address(call.subject);
  const Digest digest = Digest::of_file(call.request.upload);
  call.services.files.adopt(call.request.upload, digest, std::nullopt);
  Transaction transaction = call.services.database.begin();
  HeldRun held = hold_for_upload(call, transaction, file);
  transaction.rows("artifact_set", held.run.id, file.path, digest);
  transaction.rows("uploads_unpin", Json::array({digest}));
  held.save();
  transaction.commit();
  return {Json::object()};
}

Response delete_artifacts(const Call& call) {
  const Address place = read_address(call.subject);
  Transaction transaction = call.services.database.begin();
  transaction.rows("artifacts_delete", HeldRun(call, transaction, place.run).run.id, place.path);
  transaction.commit();
  return {Json::object()};
}

}  // namespace

Endpoint route_artifacts(const Call& head) {
  const auto answered_by = [&](Handler handler) {
    return [handler, &services = head.services, subject = head.subject, caller = head.caller](
               const Request& request) { return handler({services, request, subject, caller}); };
  };
  const std::string& method = head.request.method;
  if (method == "GET") {
    return {.answer = answered_by(head.subject.empty() ? list_artifacts : get_artifact)};
  }
  if (method == "DELETE") {
    return {.answer = answered_by(delete_artifacts)};
  }
  if (method != "PUT") {
    throw HttpError(405, "artifacts take GET, PUT or DELETE, not {}", quote(method));
  }
  // An upload that would be refused is refused before its body is read.
  Transaction transaction = head.services.database.begin();
  hold_for_upload(head, transaction, read_address(head.subject));
  return {max_artifact_bytes, /*streams=*/true, answered_by(put_artifact)};
}

}  // namespace emosweep::mlflow
