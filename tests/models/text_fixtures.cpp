#include "tests/models/text_fixtures.h"

#include "worker/trainer/inputs.h"

namespace emosweep {

RankJob text_job(const std::string& model, const std::string& changes,
                 const std::filesystem::path& encoder) {
  Json settings = parse_json(R"({
    "epochs": 2, "patience": 0, "batch_size": 8, "lr": 0.003, "warmup": 0.06, "weight_decay": 0.01,
    "dropout": 0.1, "grad_clip": 1, "token_budget": 4096,
    "context": 0, "speaker_names": "with_context",
    "max_window": 3, "top_k": 2, "field_encoders": "separate", "windows": "topk_soft",
    "speaker_units": "aware", "router_noise": 0})");
  settings.update(parse_json(changes));
  RankJob job{.task = {JobKind::train, model, settings, 1, {"validation.accuracy"}}};
  for (const char* name : file_name::encoder) {
    job.inputs[name] = encoder / name;
  }
  return job;
}

TextModel::TextModel(const RankJob& job, const Dataset& dataset, at::Device device)
    : examples(make_examples(job, dataset, device, {})),
      model(make_model(job, examples, dataset.labels.size(), device)) {}

std::vector<std::string> topk_variants() {
  std::vector<std::string> variants;
  for (const char* encoders : {"separate", "shared"}) {
    for (const char* ablation :
         {R"("top_k": 2)", R"("top_k": 1)", R"("speaker_units": "n_unit")",
          R"("speaker_units": "s_unit")", R"("speaker_units": "gcn")", R"("windows": "topk_hard")",
          R"("windows": "all_soft")", R"("windows": "all_hard")"}) {
      variants.push_back(fmt::format(R"({{"field_encoders": "{}", {}}})", encoders, ablation));
    }
  }
  return variants;
}

}  // namespace emosweep
