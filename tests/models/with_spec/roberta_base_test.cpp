#include "common/base/file.h"
#include "common/files/hub.h"
#include "tests/models/hugging_face_step.h"
#include "tests/models/text_fixtures.h"

namespace emosweep {
namespace {

class FineTuningRobertaBase : public OnDevice {};
RUN_ON_EVERY_DEVICE(FineTuningRobertaBase);

TEST_P(FineTuningRobertaBase, AStepMatchesHuggingFaces) {
  SKIP_WITHOUT_ORACLES();
  const ScratchFolder folder;
  const EncoderPaths files = HubEncoder("FacebookAI/roberta-base").fetch(folder.path());
  Json step = stored_step();
  step.update(
      {{"model", files.at(file_name::encoder_weights).parent_path()}, {"out", folder / "step"}});
  ask_oracle("adamw_step.py", step);
  expect_hugging_faces_step(step, device());
}

}  // namespace
}  // namespace emosweep
