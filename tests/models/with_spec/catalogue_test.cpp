// The service's settings tables and the trainer's models are joined by names alone.

#include "common/spec/catalogue.h"

#include "common/base/file.h"
#include "models/layers/safetensors.h"
#include "models/registry.h"
#include "tests/models/text_fixtures.h"
#include "worker/trainer/training.h"

namespace emosweep {
namespace {

// The defaults, and each other value of each choice on its own, for one epoch.
std::set<Settings> every_choice(const ModelSpec& model) {
  const Settings brief{{{"epochs", 1}}};
  std::set<Settings> all{model.resolve(brief)};
  for (const SettingSpec& setting : model.settings) {
    if (const auto* choice = std::get_if<domain::Choice>(&setting.domain)) {
      for (const std::string& name : choice->names) {
        Settings given = brief;
        given.values[setting.name] = name;
        all.insert(model.resolve(given));
      }
    }
  }
  return all;
}

TEST(Catalogue, EveryModelTrainsOnWhatItsTableGivesIt) {
  Random random(1);
  const Dataset dataset = random_dataset(random, 3);
  const ScratchFolder folder;
  save_safetensors(folder / "features",
                   {{features_tensor, random_tensor(random, {count_utterances(dataset), 32})}});
  for (const ModelSpec& model : model_specs()) {
    RankJob job = text_job(model.name, "{}");
    job.inputs[file_name::features] = folder / "features";
    for (const Settings& settings : every_choice(model)) {
      job.task.settings = settings;
      SCOPED_TRACE(dump_json(job.task));
      ASSERT_EQ(reading_of(model.name, settings).has_value(), model.reads_text);
      Reporter silent(1, [](const TrainerEvent&) {});
      const auto ending = run_training(job, dataset, Group(at::kCPU), silent);
      EXPECT_TRUE(std::holds_alternative<Trained>(ending));
    }
  }
}

}  // namespace
}  // namespace emosweep
