// The sweep file that runs one job again.

#include "common/spec/field.h"
#include "scheduler/api/rest/handlers.h"

namespace emosweep {
namespace {

// Leaves out what is null.
Field to_field(const Json& json) {
  if (json.is_primitive()) {
    return {.kind = Field::Kind::scalar,
            .scalar = json.is_string() ? json.get<std::string>() : dump_json(json)};
  }
  Field field{json.is_array() ? Field::Kind::list : Field::Kind::map};
  for (const auto& [key, value] : json.items()) {
    if (!value.is_null()) {
      field.children.emplace_back(to_field(value)).key = key;
    }
  }
  return field;
}

std::string write_spec(const Json& job) {
  Json settings = job.at("settings");
  if (!job.at("precision").is_null()) {
    settings["precision"] = job.at("precision");
  }
  Json pins{{"dataset", job.at("dataset").at("digest")}};
  if (const std::string encoder = settings.at("encoder.name");
      job.at("encoders").contains(encoder)) {
    pins["encoders"][encoder] = job.at("encoders").at(encoder);
  }
  Field file;
  for (const auto& [key, value] : std::initializer_list<std::pair<const char*, Json>>{
           {"name", "job-" + dump_json(job.at("id"))},
           {"project", job.at("project")},
           {"dataset", job.at("dataset").at("name")},
           {"model", job.at("model")},
           {"settings", settings},
           {"seeds", Json::array({job.at("seed")})},
           {"metric", {{"name", job.at("objective").at("metric")}}},
           {"resources", {{"ranks", job.at("ranks")}, {"device", job.at("device")}}},
           {"reuse", false},
           {"pins", pins}}) {
    file.put(key, to_field(value));
  }
  // As JSON, a worker's words cannot leave the comment's line.
  const std::string origin =
      job.contains("build") ? fmt::format("# It ran with the build {} on {}.\n",
                                          dump_json(job.at("build")), dump_json(job.at("hardware")))
                            : "";
  return origin + file.to_yaml();
}

Response get_job_spec(const Call& call) {
  Transaction transaction = call.services.database.begin();
  const Json job = ask_of_job(call, transaction, "job_spec", call.subject);
  if (job.at("method") == "logged") {
    throw HttpError(409, "job {} was logged from outside, so no file runs it", call.subject);
  }
  if (job.at("kind") != "train") {
    throw HttpError(409, "job {} makes features; the file of a train job makes them too",
                    call.subject);
  }
  return {Json{{"file", write_spec(job)}}};
}

}  // namespace

Handlers job_spec_handlers() {
  return {{"get_job_spec", get_job_spec}};
}

}  // namespace emosweep
