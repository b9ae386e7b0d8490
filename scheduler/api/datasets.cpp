#include <algorithm>

#include "common/base/file.h"
#include "common/base/words.h"
#include "common/corpus/corpus.h"
#include "common/metrics/confusion.h"
#include "scheduler/api/call.h"

namespace emosweep {
namespace {

struct NewDataset {
  std::string name;
  Digest digest;
};

void from_json(const Json& json, NewDataset& dataset) {
  dataset = {json.at("name"), json.at("digest").get<Digest>()};
}

Dataset read_stored(const FileStore& files, const Digest& digest) {
  if (!files.has(digest)) {
    throw InputError("the file {} has not been uploaded", digest.hex());
  }
  constexpr std::size_t max_bytes = 1 << 30;
  Dataset dataset = parse_dataset(read_file(files.path(digest), max_bytes));
  const auto metrics = metric_names(dataset.neutral.has_value());
  if (dataset.usual_metric == "loss" || std::ranges::count(metrics, dataset.usual_metric) == 0) {
    throw InputError("the dataset's usual metric cannot be {}", quote(dataset.usual_metric));
  }
  return dataset;
}

}  // namespace

Response add_dataset(const Call& call) {
  const auto [name, digest] = call.body<NewDataset>();
  check_name(name);
  const Json description = describe_dataset(read_stored(call.services.files, digest));
  Transaction transaction = call.services.database.begin();
  const auto added = transaction.find("dataset_insert", name, digest, description);
  if (!added) {
    throw HttpError(409,
                    "the dataset {} exists, with other contents; a dataset never changes, so "
                    "choose another name",
                    quote(name));
  }
  transaction.commit();
  return {*added};
}

Response list_datasets(const Call& call) {
  return {Json(call.services.database.begin().rows("datasets", nullptr))};
}

}  // namespace emosweep
