#include <algorithm>

#include "common/spec/catalogue.h"
#include "common/spec/estimate.h"
#include "common/spec/training.h"

namespace emosweep {
namespace {

using domain::Choice;
using domain::Integer;

MemoryNeed estimate_memory(const Settings& settings, const EncoderShape& encoder) {
  const int fields = settings.integer("max_window") + 1;
  const int routers = settings.is("windows", "all_hard") ? 0 : 1;
  const int chosen =
      settings.has("top_k") ? std::min<int>(fields, settings.integer("top_k")) : fields;
  const bool shared = settings.is("field_encoders", "shared");
  const double units = 12.0 * encoder.width * encoder.width;
  const double weights = (shared ? 1 : fields + routers) * encoder.count_weights() + units;
  return memory_need(
      trained_weight_bytes * weights +
          activation_bytes(encoder, tokens_at_once(settings, encoder, chosen + routers)),
      shared ? "lower token_budget, or take a smaller encoder.name"
             : "set field_encoders to shared, or lower max_window or token_budget");
}

Assessment assess(const Settings& settings, const Scale& scale) {
  Assessment assessment{estimate_memory(settings, scale.encoder)};
  if (settings.has("speaker_units") && !settings.is("speaker_units", "gcn") &&
      scale.encoder.width % 8 != 0) {
    assessment.refusal = {{"encoder.name"},
                          fmt::format("the speaker units' 8 heads do not divide the encoder's "
                                      "width, {}",
                                      scale.encoder.width)};
  }
  const std::string untrained = "the router gets no gradient, so it chooses windows untrained";
  if (settings.is("windows", "topk_hard")) {
    assessment.warning = {{"windows"}, "with topk_hard " + untrained};
  } else if (settings.is("top_k", "1")) {
    assessment.warning = {{"top_k"}, "with one window " + untrained};
  }
  return assessment;
}

}  // namespace

ModelSpec topk_spec() {
  const Condition routes{"windows", {"topk_soft", "topk_hard", "all_soft"}};
  const Condition ranks{"windows", {"topk_soft", "topk_hard"}};
  ModelSpec spec{"topk", text_model_settings(4096), {}, /*reads_text=*/true, assess};
  spec.settings.insert(
      spec.settings.end(),
      {{"max_window", Integer{1, 64}, 6, "The most earlier utterances in a window."},
       {"field_encoders", Choice{{"separate", "shared"}}, "separate",
        "An encoder for the router and for each window, or one for all."},
       {"windows", Choice{{"topk_soft", "topk_hard", "all_soft", "all_hard"}}, "topk_soft",
        "Which windows are read, and how they are weighed."},
       {"top_k", Integer{1, 65}, 2, "How many windows are chosen.", ranks},
       {"speaker_units", Choice{{"aware", "n_unit", "s_unit", "gcn"}}, "aware",
        "How the router takes speakers into account.", routes},
       {"router_noise", domain::Real{0, 100}, 0.0,
        "The deviation of the Gaussian noise on the windows' scores in training.", routes}});
  return spec;
}

}  // namespace emosweep
