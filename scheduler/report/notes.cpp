#include "scheduler/report/notes.h"

#include <algorithm>
#include <set>

#include "common/base/display.h"
#include "common/base/words.h"
#include "scheduler/report/statistics.h"

namespace emosweep {
namespace {

using Notes = std::vector<std::string>;

void explain_statistics(const Comparisons& table, int tests, Notes& notes) {
  const int most_seeds = std::ranges::max_element(table.rows, {}, &ReportRow::n)->n;
  if (most_seeds > 0) {
    notes.emplace_back("epochs and settings were chosen on validation");
  }
  if (most_seeds == 1) {
    notes.emplace_back("one seed cannot tell a difference from chance; extend the sweep with more");
  }
  if (tests > 0) {
    notes.push_back(fmt::format("Δ is from {}, with Welch's interval; p is Holm-corrected for {}",
                                table.baseline, count_of(tests, "comparison")));
  }
  if (most_seeds > 1) {
    notes.emplace_back(
        "± is the standard deviation; it and the intervals cover training seeds, not the encoder "
        "or the test sample");
  }
  if (table.detectable > 1 && table.metric != "loss") {
    notes.emplace_back("these seeds are too few, or vary too much, to detect any difference");
  } else if (table.detectable) {
    notes.push_back(fmt::format(
        "the smallest difference that this many seeds could detect is about {} ({:.0f}% power)",
        score(table.metric, *table.detectable), 100 * claimed_power));
  }
}

// Fine-tuning trains the baseline that has no context, so its score comes with the features.
void quote_encoders(const Comparisons& table, Notes& notes) {
  std::map<std::string, std::vector<std::string>> labels_by_note;
  for (const ReportRow& row : table.rows) {
    if (const Metrics& alone = row.encoder_metrics; alone.contains("test." + table.metric)) {
      const std::string note = fmt::format(
          "the fine-tuned encoder, on each utterance alone, scores {} ({} on validation)",
          score(table.metric, alone.at("test." + table.metric)),
          score(table.metric, alone.at("validation." + table.metric)));
      labels_by_note[note].push_back(row.label);
    }
  }
  for (const auto& [note, labels] : labels_by_note) {
    notes.push_back(
        labels_by_note.size() > 1 ? fmt::format("in {}: {}", fmt::join(labels, ", "), note) : note);
  }
}

// Those of the jobs in the table, and of the features.
void count_warnings(const SweepResults& sweep, Notes& notes) {
  std::map<std::string, int> warnings;
  for (const auto& [job, seed] : sweep.seeds) {
    for (const std::string& warning : seed.warnings) {
      ++warnings[warning];
    }
  }
  for (const auto& [warning, count] : warnings) {
    notes.push_back(fmt::format("in {}, {}", count_of(count, "job"), warning));
  }
  for (const std::string& warning : sweep.facts.encoding_warnings) {
    notes.push_back("while encoding, " + warning);
  }
}

Notes notes_on_sweep(const SweepResults& sweep, const std::string& metric) {
  const SweepFacts& facts = sweep.facts;
  Notes notes;
  if (metric != facts.metric()) {
    notes.push_back("the choices were made by " + facts.objective.metric);
  }
  if (const std::string jobs = list_unscored(sweep.standings.counts()); !jobs.empty()) {
    notes.push_back("jobs that are not in the table: " + jobs);
  }
  if (facts.upcoming > 0) {
    notes.push_back("the search has yet to add " + count_of(facts.upcoming, "job"));
  }
  if (facts.ending) {
    notes.push_back("the search ended early: " + *facts.ending);
  }
  count_warnings(sweep, notes);
  return notes;
}

}  // namespace

std::vector<std::string> notes_on(const Comparisons& table, int tests,
                                  const std::vector<const SweepResults*>& sweeps) {
  Notes notes;
  explain_statistics(table, tests, notes);
  if (table.majority) {
    notes.push_back(fmt::format("always answering {} scores {}", table.majority->label,
                                score(table.metric, table.majority->score)));
  }
  quote_encoders(table, notes);
  std::set<std::string> hardware;
  bool hashes = false;
  for (const ReportRow& row : table.rows) {
    hardware.insert(row.hardware);
    hashes = hashes || row.settings.is("encoder.name", ngrams_encoder);
  }
  hardware.erase("");
  if (!hardware.empty()) {
    notes.push_back(fmt::format("trained {}", fmt::join(hardware, " and ")));
  }
  for (const SweepResults* sweep : sweeps) {
    for (const std::string& note : notes_on_sweep(*sweep, table.metric)) {
      notes.push_back(sweeps.size() > 1 ? fmt::format("sweep {}: {}", sweep->facts.id, note)
                                        : note);
    }
  }
  if (hashes) {
    notes.emplace_back("the ngrams encoder is for quick trials, not for a paper's results");
  }
  return notes;
}

}  // namespace emosweep
