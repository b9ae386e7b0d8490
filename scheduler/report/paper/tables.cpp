#include "scheduler/report/paper/tables.h"

#include <algorithm>
#include <functional>

#include <boost/algorithm/string/case_conv.hpp>

namespace emosweep {
namespace {

using published::Method;
using published::Paper;
using Runs = std::vector<PaperRun>;

constexpr auto not_run = "not run";
constexpr auto not_given = "–";

std::string as_published(std::optional<double> percentage) {
  return percentage ? fmt::format("{:.2f}", *percentage) : not_given;
}

std::string with_sign(std::optional<double> points) {
  return points ? fmt::format("{}{:.2f}", *points < 0 ? "−" : "+", std::abs(*points)) : not_given;
}

std::string metric_heading(std::string_view metric) {
  static const std::map<std::string_view, std::string> headings{
      {"accuracy", "Accuracy"},
      {"weighted_f1", "Weighted F1"},
      {"macro_f1", "Macro F1"},
      {"micro_f1", "Micro F1"},
      {"micro_f1_no_neutral", "Micro F1 (no neutral)"}};
  return headings.at(metric);
}

Exhibit exhibit_of(const Paper& paper, std::string title, Table::Row header,
                   std::vector<std::string> groups, std::size_t labels) {
  return {
      .title = std::move(title),
      .table = Table(std::move(header)),
      .notes = {fmt::format("published numbers are from “{}”; a dash is one that its text lacks",
                            paper.title),
                "this run is the mean ± standard deviation over training seeds, under a "
                "protocol that differs from the paper's"},
      .groups = std::move(groups),
      .centred_from = labels};
}

// With two columns of labels, and one for each run.
struct ByRun {
  ByRun(const Paper& paper, const Runs& all, std::string title)
      : runs(all),
        exhibit(exhibit_of(paper, std::move(title),
                           line("", "", [](auto& run) { return metric_heading(run.metric); }),
                           line("", "", &PaperRun::heading), 2)) {}

  using Cell = std::function<std::string(const PaperRun&)>;

  Table::Row line(const std::string& name, const std::string& source, const Cell& cell) const {
    Table::Row row{name, source};
    std::ranges::transform(runs, std::back_inserter(row), cell);
    return row;
  }

  // A line with a name begins a block.
  void add(const std::string& name, const std::string& source, const Cell& cell) {
    if (!name.empty()) {
      exhibit.breaks.insert(exhibit.table.rows().size());
    }
    exhibit.table.add(line(name, source, cell));
  }

  const Runs& runs;
  Exhibit exhibit;
};

std::string measured(const ReportRow& row) {
  if (row.n == 0) {
    return not_run;
  }
  const std::string score = write_spread(row.metric, {*row.mean, row.std});
  return row.delta
             ? fmt::format(
                   "{} ({}{})", score, with_sign(100 * *row.delta),
                   row.p ? ", p" + std::string(*row.p < 0.001 ? "" : "=") + write_p(row.p) : "")
             : score;
}

// The full model and the methods of one table.
ByRun compare_methods(const Paper& paper, const Runs& runs, const std::string& table,
                      std::string title) {
  ByRun made(paper, runs, std::move(title));
  for (std::size_t index = 0; index < paper.methods.size(); ++index) {
    const Method& method = paper.methods[index];
    if (index > 0 && method.table != table) {
      continue;
    }
    made.add(method.name, "published", [&](const PaperRun& run) {
      const auto score = run.published(method.scores);
      const auto full = run.published(paper.methods.front().scores);
      return as_published(score) +
             (index > 0 && score ? " (" + with_sign(*score - *full) + ")" : "");
    });
    made.add("", "this run", [&](const PaperRun& run) { return measured(run.rows[index]); });
  }
  made.exhibit.notes.emplace_back(
      "in brackets are the difference from the full model and Welch's p, Holm-corrected for all of "
      "a dataset's comparisons");
  return made;
}

Exhibit compare_with_baselines(const Runs& runs) {
  Table::Row header{""};
  Table::Row groups{""};
  Table::Row ours{"EmotionIC, this run"};
  Table::Row alone{"Its encoder alone, this run"};
  for (const PaperRun& run : runs) {
    const auto& analysis = run.rows.front().analysis;
    const Metrics& of_encoder = run.rows.front().encoder_metrics;
    for (const std::string_view metric :
         run.corpus ? published::corpora.at(*run.corpus).metrics
                    : std::array<std::string_view, 2>{run.metric, "accuracy"}) {
      header.push_back(metric_heading(metric));
      groups.push_back(run.heading);
      ours.push_back(analysis ? write_spread(metric, analysis->metrics.at(std::string(metric)))
                              : not_run);
      const auto found = of_encoder.find(fmt::format("test.{}", metric));
      alone.push_back(found != of_encoder.end() ? write_spread(metric, {found->second}) : not_run);
    }
  }
  Exhibit exhibit = exhibit_of(published::emotionic, "EmotionIC and its baselines (its Table 3)",
                               header, groups, 1);
  for (const auto& [name, scores] : published::emotionic_comparison) {
    Table::Row row{name};
    for (const PaperRun& run : runs) {
      for (const std::size_t metric : {0, 1}) {
        row.push_back(
            as_published(run.corpus ? scores.at(2 * *run.corpus + metric) : std::nullopt));
      }
    }
    exhibit.table.add(std::move(row));
  }
  exhibit.breaks = {exhibit.table.rows().size()};
  exhibit.table.add(std::move(ours));
  exhibit.table.add(std::move(alone));
  exhibit.notes.emplace_back("the paper quotes its baselines from their own papers");
  exhibit.notes.emplace_back(
      "the encoder alone is the fine-tuning that made the features: one seed, with no context");
  return exhibit;
}

// Our subsets by their index in an Analysis, each with the paper's that it equals.
struct Pairing {
  const char* name;
  std::size_t subset;
  published::OnSubset published::Dynamics::* theirs;
};
constexpr std::array pairings{
    Pairing{"Inertia", 0, &published::Dynamics::inertia},
    Pairing{"Shift (its “contagion”)", 2, &published::Dynamics::contagion},
    Pairing{"Contagion, as defined", 1, nullptr}};
constexpr auto about_subsets =
    "in brackets are the numbers of utterances. Those that the paper gives for contagion are our "
    "shift's, and not those of the definition in its text";

std::string on_subset(const published::OnSubset& theirs) {
  return fmt::format("{} ({})", as_published(theirs.f1), theirs.samples);
}

std::string on_subset(const Spread& f1, int utterances) {
  return fmt::format("{} ({})", utterances > 0 ? write_spread("f1", f1) : not_given, utterances);
}

Exhibit compare_subsets(const Runs& runs) {
  ByRun made(published::emotionic, runs, "EmotionIC on inertia and contagion (its Table 6)");
  for (const Pairing& pairing : pairings) {
    if (pairing.theirs != nullptr) {
      made.add(pairing.name, "published", [&](const PaperRun& run) -> std::string {
        return run.corpus
                   ? on_subset(published::emotionic_by_corpus.at(*run.corpus).*pairing.theirs)
                   : not_given;
      });
    }
    made.add(pairing.theirs != nullptr ? "" : pairing.name, "this run",
             [&](const PaperRun& run) -> std::string {
               if (!run.rows.front().analysis) {
                 return not_run;
               }
               const SubsetSpread& subset = run.rows.front().analysis->subsets.at(pairing.subset);
               return on_subset(subset.metrics.at(run.metric), subset.utterances);
             });
  }
  made.exhibit.notes.emplace_back(about_subsets);
  return made.exhibit;
}

std::string on_emotion(const std::optional<Analysis>& analysis, std::size_t subset,
                       const std::string& emotion) {
  if (!analysis) {
    return not_run;
  }
  const auto& classes = analysis->subsets.at(subset).classes;
  const auto found = std::ranges::find(
      classes, emotion == "Joy" ? "happiness" : boost::to_lower_copy(emotion), &ClassSpread::label);
  return found == classes.end() ? not_run : on_subset(found->f1, found->support);
}

Exhibit compare_emotions(const PaperRun& dailydialog) {
  Table::Row groups{""};
  Table::Row header{""};
  for (const Pairing& pairing : pairings) {
    if (pairing.theirs != nullptr) {
      header.emplace_back("published");
    }
    header.emplace_back("this run");
    groups.resize(header.size(), pairing.name);
  }
  Exhibit exhibit = exhibit_of(
      published::emotionic,
      "EmotionIC's F1 for each emotion of DailyDialog, on inertia and contagion (its Table 7)",
      header, groups, 1);
  for (const published::Dynamics& emotion : published::emotionic_by_emotion) {
    Table::Row row{emotion.name};
    for (const auto& [name, subset, theirs] : pairings) {
      if (theirs != nullptr) {
        row.push_back(on_subset(emotion.*theirs));
      }
      row.push_back(on_emotion(dailydialog.rows.front().analysis, subset, emotion.name));
    }
    exhibit.table.add(std::move(row));
  }
  exhibit.notes.emplace_back(about_subsets);
  return exhibit;
}

// Over whichever of the other speaker units is best on validation.
std::string lead_over_other_units(const PaperRun& run) {
  std::vector<const ReportRow*> others;
  for (std::size_t index = 0; index < run.rows.size(); ++index) {
    if (published::topk.methods[index].table == "speaker-units") {
      others.push_back(&run.rows[index]);
    }
  }
  if (!std::ranges::all_of(others, [](const ReportRow* row) { return row->delta.has_value(); })) {
    return not_run;
  }
  return with_sign(-100 * *std::ranges::max(others, {}, &ReportRow::validation_mean)->delta);
}

}  // namespace

PaperTables emotionic_tables(const Runs& runs) {
  const Paper& paper = published::emotionic;
  return {
      {"table-3", compare_with_baselines(runs)},
      {"table-4",
       compare_methods(paper, runs, "4", "Removing EmotionIC's modules (its Table 4)").exhibit},
      {"table-5",
       compare_methods(paper, runs, "5", "Replacing EmotionIC's modules (its Table 5)").exhibit},
      {"table-6", compare_subsets(runs)},
      {"table-7", compare_emotions(runs.at(published::dailydialog))}};
}

PaperTables topk_tables(const Runs& runs) {
  const Paper& paper = published::topk;
  const auto margin = [](const published::Scores& scores) {
    return [&scores](const PaperRun& run) { return with_sign(run.published(scores)); };
  };
  ByRun main = compare_methods(paper, runs, "main", "The top-k context model and its baseline");
  main.add("Lead over COSMIC", "published", margin(published::topk_over_cosmic));
  main.exhibit.notes.emplace_back(
      "its text has no score of DialogueRNN, DialogueGCN, KET or COSMIC, which are not run here");

  ByRun units = compare_methods(paper, runs, "speaker-units",
                                "Replacing the top-k context model's speaker-aware units");
  units.add("Lead over the best other", "published", margin(published::topk_over_other_units));
  units.add("", "this run", lead_over_other_units);
  units.exhibit.notes.emplace_back("here the best other is chosen on validation");

  ByRun windows = compare_methods(paper, runs, "windows",
                                  "Other ways for the top-k context model to weigh its windows");
  windows.exhibit.notes.emplace_back(
      "the paper says that the full model is best, that Topk-Hard beats All-Hard on nearly every "
      "corpus, and that All-Soft beats All-Hard only on EmoryNLP");
  return {{"main", main.exhibit}, {"speaker-units", units.exhibit}, {"windows", windows.exhibit}};
}

}  // namespace emosweep
