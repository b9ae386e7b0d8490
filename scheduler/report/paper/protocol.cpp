#include "scheduler/report/paper/protocol.h"

#include <algorithm>

#include "common/base/display.h"
#include "common/base/words.h"
#include "common/spec/catalogue.h"

namespace emosweep {
namespace {

using published::Paper;
using Remarks = std::vector<std::string>;

Remarks about_encoder(const Paper& paper, const SweepFacts& sweep, const Settings& settings) {
  const std::string& name = settings.text("encoder.name");
  if (name == imported_encoder) {
    return {
        fmt::format("the features are the dataset's own vectors, {} wide; the paper's are "
                    "COSMIC's, 1024 wide, from a fine-tuned {}",
                    plain(sweep.description.at("vectors").at("width")), paper.encoder)};
  }
  Remarks remarks;
  if (name != paper.encoder) {
    remarks.push_back(
        fmt::format("the encoder is {}, and the paper's {}{}", name, paper.encoder,
                    name == ngrams_encoder ? "; hashed n-grams are for quick trials only" : ""));
  }
  if (settings.is("encoder.finetune_epochs", "0")) {
    remarks.emplace_back("the encoder is frozen, and the paper's was fine-tuned");
  } else if (settings.has("encoder.finetune_epochs")) {
    const double epochs = settings.real("encoder.finetune_epochs");
    remarks.push_back(fmt::format(
        "the encoder was fine-tuned here, for {} epoch{}; the paper takes COSMIC's features",
        epochs, epochs == 1 ? "" : "s"));
  }
  return remarks;
}

Remarks about_settings(const Paper& paper, const PaperRun& run, const ReportRow& row) {
  const ModelSpec& model = *std::ranges::find(model_specs(), *row.model, &ModelSpec::name);
  const std::string preset(run.corpus ? published::corpora.at(*run.corpus).preset : "");
  const Settings given = model.presets.contains(preset) ? model.presets.at(preset) : Settings();
  const Json settings = row.settings;
  Remarks remarks;
  for (const SettingSpec& setting : model.settings) {
    const std::string& name = setting.name;
    const bool is_told_apart = name == "encoder.name" || name == "encoder.finetune_epochs" ||
                               name == "precision" || name == "context" ||
                               paper.design.contains(name);
    const Json usual = std::visit([](const auto& value) { return Json(value); },
                                  given.has(name) ? given.values.at(name) : setting.fallback);
    if (!is_told_apart && settings.contains(name) && settings[name] != usual) {
      remarks.push_back(fmt::format(
          "{} is {}, and {} {}", name, plain(settings[name]),
          run.corpus && paper.stated.contains(name) ? "the paper's" : "the default", plain(usual)));
    }
  }
  if (has_short_context(row)) {
    remarks.push_back(
        fmt::format("context is {}, and the paper's all", plain(settings["context"])));
  }
  if (!row.searched.empty()) {
    remarks.push_back(fmt::format("{} was chosen on validation", fmt::join(row.searched, " and ")));
  }
  return remarks;
}

Remarks about_row(const Paper& paper, const PaperRun& run, const ReportRow& row) {
  Remarks remarks = about_encoder(paper, run.facts(), row.settings);
  std::ranges::move(about_settings(paper, run, row), std::back_inserter(remarks));
  remarks.push_back(
      fmt::format("the score is of {}, trained {}", count_of(row.n, "seed"), row.hardware));
  remarks.append_range(row.flags);
  return remarks;
}

// Names the methods, or else the others, whichever are fewer.
std::string scope_of(const std::vector<std::string>& methods, std::vector<std::string> others) {
  std::erase_if(others,
                [&](const std::string& one) { return std::ranges::contains(methods, one); });
  if (others.empty()) {
    return "";
  }
  return others.size() < methods.size() ? fmt::format(" (in all but {})", fmt::join(others, ", "))
                                        : fmt::format(" (in {})", fmt::join(methods, ", "));
}

// What holds for several methods is said once.
Remarks about_methods(const Paper& paper, const PaperRun& run) {
  std::vector<std::pair<std::string, std::vector<std::string>>> said;
  std::vector<std::string> present;
  std::vector<std::string> missing;
  for (std::size_t index = 0; index < run.rows.size(); ++index) {
    const std::string& method = paper.methods[index].name;
    if (run.rows[index].n == 0) {
      missing.push_back(method);
      continue;
    }
    present.push_back(method);
    for (const std::string& remark : about_row(paper, run, run.rows[index])) {
      const auto known = std::ranges::find(said, remark, &decltype(said)::value_type::first);
      (known == said.end() ? said.emplace_back(remark, Remarks()) : *known)
          .second.push_back(method);
    }
  }
  Remarks remarks;
  for (const auto& [remark, methods] : said) {
    remarks.push_back(remark + scope_of(methods, present));
  }
  if (!missing.empty()) {
    remarks.push_back(fmt::format("there is no result for {}", fmt::join(missing, ", ")));
  }
  if (!run.left_out.empty()) {
    remarks.push_back(fmt::format("left out, as none of the paper's methods or a repeat of one: {}",
                                  fmt::join(run.left_out, ", ")));
  }
  return remarks;
}

Remarks about_data(const PaperRun& run) {
  const Json& dataset = run.facts().description;
  Remarks remarks = dataset.at("warnings");
  if (!run.corpus) {
    remarks.emplace_back("this is none of the paper's corpora, so nothing was published for it");
    return remarks;
  }
  for (const char* split : {"train", "validation", "test"}) {
    const Json& ours = dataset.at("splits").at(split);
    for (const char* unit : {"dialogues", "utterances"}) {
      if (const Json& theirs = ours.at("paper").at(unit); ours.at(unit) != theirs) {
        remarks.push_back(fmt::format("the {} split has {} {}, and {} in EmotionIC's Table 1",
                                      split, plain(ours.at(unit)), unit, plain(theirs)));
      }
    }
  }
  return remarks;
}

Remarks about_sweeps(const PaperRun& run) {
  Remarks remarks;
  for (const SweepResults* sweep : run.sweeps) {
    const SweepFacts& facts = sweep->facts;
    if (facts.metric() != run.metric) {
      remarks.push_back(fmt::format("sweep {} chose by {}, not by the table's metric", facts.id,
                                    facts.objective.metric));
    }
    if (const std::string jobs = list_unscored(sweep->standings.counts()); !jobs.empty()) {
      remarks.push_back(fmt::format("sweep {} has jobs with no result: {}", facts.id, jobs));
    }
  }
  return remarks;
}

}  // namespace

std::vector<std::string> find_differences(const Paper& paper, const std::vector<PaperRun>& runs) {
  Remarks differences;
  Remarks not_run;
  for (const PaperRun& run : runs) {
    if (!run.was_run()) {
      not_run.push_back(run.heading);
      continue;
    }
    for (const Remarks& remarks : {about_methods(paper, run), about_data(run), about_sweeps(run)}) {
      for (const std::string& remark : remarks) {
        differences.push_back(fmt::format("{} on {}: {}", paper.name, run.heading, remark));
      }
    }
  }
  if (!not_run.empty()) {
    differences.push_back(
        fmt::format("{} was not run on {}", paper.name, fmt::join(not_run, ", ")));
  }
  return differences;
}

}  // namespace emosweep
