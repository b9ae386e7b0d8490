// What jobs predict, beside the text and the gold labels.

#include <algorithm>

#include "common/base/file.h"
#include "common/base/words.h"
#include "common/metrics/scores.h"
#include "scheduler/api/rest/handlers.h"

namespace emosweep {
namespace {

// Of one split of one dataset.
struct Labelling {
  Dataset dataset;
  Split split;
  std::vector<Predictions> by_job;
};

Json find_predicting_job(const Call& call, const std::string& id) {
  Transaction transaction = call.services.database.begin();
  Json job = ask_of_job(call, transaction, "job", id);
  if (!job.at("outputs").contains(file_name::predictions)) {
    throw HttpError(409,
                    "only a job that has trained here and succeeded has predictions; job {} is of "
                    "kind {} and {}",
                    id, job.at("kind").get<std::string>(), job.at("state").get<std::string>());
  }
  return job;
}

Labelling read_labelling(const Call& call, const std::vector<std::string>& ids) {
  const std::string split = call.one_of("split", {"validation", "test"}).value_or("test");
  const auto read = [&](const Json& digest) {
    if (!call.services.files.has(digest.get<Digest>())) {
      throw HttpError(410,
                      "the dataset of job {} has been removed; add it again to list predictions",
                      call.subject);
    }
    return read_file(call.services.files.path(digest.get<Digest>()));
  };
  Json dataset;
  std::vector<Predictions> by_job;
  for (const std::string& id : ids) {
    const Json job = find_predicting_job(call, id);
    const Json& own = job.at("inputs").at(file_name::dataset);
    if (!dataset.is_null() && dataset != own) {
      throw HttpError(409, "jobs {} ran on different datasets", fmt::join(ids, " and "));
    }
    dataset = own;
    by_job.push_back(parse_json(read(job.at("outputs").at(file_name::predictions))).at(split));
  }
  return {parse_dataset(read(dataset)), parse_enum<Split>(split), std::move(by_job)};
}

// Whether each utterance passes the call's filters.
std::vector<bool> find_matches(const Call& call, const Labelling& labelling) {
  const std::vector<std::string>& labels = labelling.dataset.labels;
  const auto label = [&](const char* parameter) -> std::optional<int> {
    const auto name = call.one_of(parameter, labels);
    return name ? std::optional(std::ranges::find(labels, *name) - labels.begin()) : std::nullopt;
  };
  const auto gold = label("gold");
  const auto predicted = label("predicted");
  const bool only_disagreements = call.flag("disagree");

  std::vector<bool> matches;
  for (const Dialogue& dialogue : labelling.dataset[labelling.split]) {
    for (const Utterance& utterance : dialogue.utterances) {
      const int first = labelling.by_job.front().labels.at(matches.size());
      const int second = labelling.by_job.size() > 1 ? labelling.by_job[1].labels.at(matches.size())
                                                     : utterance.label.value_or(first);
      matches.push_back((!gold || gold == utterance.label) && (!predicted || predicted == first) &&
                        (!only_disagreements || first != second));
    }
  }
  return matches;
}

Json describe_dialogue(const Dialogue& dialogue, std::size_t row, const Labelling& labelling,
                       const std::vector<bool>& matches) {
  const std::vector<std::string>& labels = labelling.dataset.labels;
  Json utterances;
  for (const auto& [speaker, text, label] : dialogue.utterances) {
    Json predictions;
    for (const Predictions& of_a_job : labelling.by_job) {
      predictions.push_back(describe_prediction(of_a_job, row, labels));
    }
    utterances.push_back({{"turn", utterances.size()},
                          {"speaker", speaker},
                          {"text", text},
                          {"gold", label ? Json(labels[*label]) : Json()},
                          {"matches", static_cast<bool>(matches[row++])},
                          {"predictions", predictions}});
  }
  return {{"id", dialogue.id}, {"utterances", utterances}};
}

Response get_predictions(const Call& call) {
  const auto [dataset, split, by_job] = read_labelling(call, {call.subject});
  Json rows = list_predictions(dataset, split, by_job.front());
  for (std::size_t row = 0; const Dialogue& dialogue : dataset[split]) {
    for (const Utterance& utterance : dialogue.utterances) {
      rows[row++]["text"] = utterance.text;
    }
  }
  return {std::move(rows)};
}

Response get_dialogues(const Call& call) {
  const std::int64_t limit = call.count("limit", 10, 100);
  const std::int64_t offset = call.count("offset").value_or(0);
  const auto against = call.text("against");
  const Labelling labelling = read_labelling(
      call, against ? std::vector{call.subject, *against} : std::vector{call.subject});
  const std::vector<bool> matches = find_matches(call, labelling);

  Json page = Json::array();
  std::int64_t total = 0;
  for (auto first = matches.begin();
       const Dialogue& dialogue : labelling.dataset[labelling.split]) {
    const auto end = first + std::ssize(dialogue.utterances);
    if (std::find(first, end, true) != end) {
      if (total >= offset && total < offset + limit) {
        page.push_back(describe_dialogue(dialogue, first - matches.begin(), labelling, matches));
      }
      ++total;
    }
    first = end;
  }
  return {Json{{"labels", labelling.dataset.labels},
               {"total", total},
               {"matches", std::ranges::count(matches, true)},
               {"dialogues", page}}};
}

}  // namespace

Handlers prediction_handlers() {
  return {{"get_predictions", get_predictions}, {"get_dialogues", get_dialogues}};
}

}  // namespace emosweep
