#include <algorithm>
#include <mutex>

#include "common/base/file.h"
#include "common/base/words.h"
#include "common/corpus/corpus.h"
#include "common/corpus/description.h"
#include "common/job/tensor_index.h"
#include "common/metrics/confusion.h"
#include "scheduler/api/rest/handlers.h"

namespace emosweep {
namespace {

// Datasets are added and removed one at a time. So none loses a file to another's removal, and the
// memory that reading takes is taken once.
std::mutex one_at_a_time;

struct NewDataset {
  std::string name;
  Digest digest;
  std::optional<std::string> project;
};

void from_json(const Json& json, NewDataset& dataset) {
  dataset = {json.at("name"), json.at("digest").get<Digest>(),
             json.value("project", Json()).get<std::optional<std::string>>()};
}

void check_vectors(const Call& call, const Vectors& vectors, std::int64_t rows) {
  StoredTensor stored =
      read_tensor_index(own_upload(call, Digest::parse(vectors.digest)))[features_tensor];
  if (vectors.width < 1 || vectors.width > max_vector_width || stored.type != "F32" ||
      stored.shape != std::vector<std::int64_t>{rows, vectors.width}) {
    throw InputError("the vectors must be an F32 tensor '{}' of {} rows, 1 to {} wide as stated",
                     features_tensor, rows, max_vector_width);
  }
}

Dataset read_stored(const Call& call, const Digest& digest) {
  constexpr std::size_t max_bytes = std::size_t{2} << 30U;
  Dataset dataset = parse_dataset(read_file(own_upload(call, digest), max_bytes));
  const auto metrics = metric_names(dataset.neutral.has_value());
  if (dataset.usual_metric == "loss" || !std::ranges::contains(metrics, dataset.usual_metric)) {
    throw InputError("the dataset's usual metric cannot be {}", quote(dataset.usual_metric));
  }
  if (dataset.vectors) {
    check_vectors(call, *dataset.vectors, count_utterances(dataset));
  }
  return dataset;
}

Json insert(const Call& call, Transaction& transaction, const NewDataset& named,
            const Dataset& dataset) {
  // Otherwise a slip in the name would leave the data open to all.
  if (named.project &&
      !transaction.find("is_in_limited_project", call.caller.user, named.project)) {
    throw InputError(
        "you are in no limited project {}; an admin makes one with `emosweep project limit`",
        quote(*named.project));
  }
  if (!transaction.find("dataset_insert", named.name, named.digest, describe_dataset(dataset),
                        call.caller.user, named.project)) {
    throw HttpError(409,
                    "the dataset {} exists, with other contents or for another project; a dataset "
                    "never changes, so choose another name",
                    quote(named.name));
  }
  return find_dataset(call, transaction, named.name);
}

Json describe_with_dependents(const Call& call) {
  Transaction transaction = call.services.database.begin();
  Json dataset = find_dataset(call, transaction, call.subject);
  const std::vector<Json> files = transaction.rows("dataset_own_files", call.subject);
  std::uintmax_t bytes = 0;
  for (const Json& file : files) {
    std::error_code is_gone;
    const auto size = file_size(call.services.files.path(file.get<Digest>()), is_gone);
    bytes += is_gone ? 0 : size;
  }
  dataset.update({{"sweeps", transaction.rows("dataset_sweeps", call.subject, call.caller.user)},
                  {"own_files", files.size()},
                  {"own_bytes", bytes}});
  return dataset;
}

Response add_dataset(const Call& call) {
  const auto named = call.body<NewDataset>();
  check_name(named.name);
  const std::scoped_lock lock(one_at_a_time);
  const Dataset dataset = read_stored(call, named.digest);
  Transaction transaction = call.services.database.begin();
  Json added = insert(call, transaction, named, dataset);
  transaction.commit();
  return {std::move(added)};
}

Response upload_dataset(const Call& call) {
  check_name(call.subject);
  const bool is_dry = call.flag("dry_run");
  const ReadOptions options{call.text("encoding").value_or(ReadOptions().encoding),
                            call.texts("column"), call.text("order_by"), call.text("neutral"),
                            call.text("within")};
  const std::scoped_lock lock(one_at_a_time);
  const auto [dataset, warnings, vectors] =
      read_corpus(call.request.upload, options, call.text("file").value_or("the upload"));
  const std::string stored = serialize_dataset(dataset);
  Transaction transaction = call.services.database.begin();
  Json added =
      insert(call, transaction, {call.subject, Digest::of(stored), call.text("project")}, dataset);
  if (!is_dry) {
    call.services.files.write(stored, call.caller.user);
    if (dataset.vectors) {
      call.services.files.write(vectors, call.caller.user);
    }
    transaction.commit();
  }
  return {with_warnings(std::move(added), warnings)};
}

Response get_dataset(const Call& call) {
  return {describe_with_dependents(call)};
}

Response remove_dataset(const Call& call) {
  const std::scoped_lock lock(one_at_a_time);
  Json removed = describe_with_dependents(call);
  if (!call.caller.may_change(removed)) {
    throw HttpError(403, "the dataset {} is {}'s, and only its owner or an admin removes it",
                    quote(call.subject), removed.at("owner").get<std::string>());
  }
  for (const Digest& file : call.services.control.remove_dataset(call.subject)) {
    call.services.files.remove(file);
  }
  return {std::move(removed)};
}

Response list_datasets(const Call& call) {
  return {Json(call.services.database.read().rows("datasets", nullptr, call.caller.user))};
}

}  // namespace

Json find_dataset(const Call& call, Transaction& transaction, const std::string& name) {
  if (const auto found = transaction.find("datasets", name, call.caller.user)) {
    return *found;
  }
  std::vector<std::string> names;
  for (const Json& dataset : transaction.rows("datasets", nullptr, call.caller.user)) {
    names.push_back(dataset.at("name"));
  }
  throw HttpError(
      404, "there is no dataset {}; {}", quote(name),
      names.empty() ? "add it with `emosweep dataset add NAME PATH`" : suggest(name, names));
}

Handlers dataset_handlers() {
  return {{"add_dataset", add_dataset},
          {"upload_dataset", upload_dataset},
          {"get_dataset", get_dataset},
          {"remove_dataset", remove_dataset},
          {"list_datasets", list_datasets}};
}

}  // namespace emosweep
