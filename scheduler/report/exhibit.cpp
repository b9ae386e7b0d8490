#include "scheduler/report/exhibit.h"

#include <algorithm>
#include <ranges>

#include "common/base/display.h"
#include "common/base/words.h"

namespace emosweep {
namespace {

std::string title_of(const Comparisons& table) {
  std::vector<std::string> names;
  names.reserve(table.sweeps.size());
  for (const ReportSweep& sweep : table.sweeps) {
    names.push_back(fmt::format("{} (sweep {})", sweep.name, sweep.id));
  }
  return fmt::format("{}: {}{}", fmt::join(names, ", "), table.metric,
                     table.dataset ? " on " + *table.dataset : "");
}

// A drawn number has more digits than a table has room for. JSON and CSV keep them all.
std::string best_settings(const ReportRow& row) {
  Json settings = row.settings;
  for (Json& value : settings) {
    if (value.is_number_float()) {
      value = fmt::format("{:.4g}", value.get<double>());
    }
  }
  return list_settings(settings, row.searched);
}

Exhibit variants_of(const Comparisons& table) {
  std::set<std::optional<std::string>> models;
  std::ranges::transform(table.rows, std::inserter(models, models.end()), &ReportRow::model);
  models.erase(std::nullopt);
  Exhibit exhibit{title_of(table), Table({"variant", "model", "best settings", "seeds",
                                          "validation", "test", "Δ", "95% interval", "p"})};
  std::map<std::string, std::vector<std::string>> flagged;
  for (const ReportRow& row : table.rows) {
    const auto with_sign = [&](std::optional<double> value) {
      return score(row.metric, value, true);
    };
    exhibit.table.add(
        {row.label, models.size() > 1 ? row.model.value_or("") : "", best_settings(row),
         row.n < row.seeds ? fmt::format("{}/{}", row.n, row.seeds) : fmt::to_string(row.n),
         score(row.metric, row.validation_mean),
         row.mean ? write_spread(row.metric, {*row.mean, row.std}) : "-", with_sign(row.delta),
         row.p ? fmt::format("[{}, {}]", with_sign(row.delta_low), with_sign(row.delta_high)) : "-",
         write_p(row.p)});
    for (const std::string& flag : row.flags) {
      flagged[flag].push_back(row.label);
    }
  }
  for (const auto& [flag, labels] : flagged) {
    exhibit.notes.push_back(fmt::format("in {}: {}", fmt::join(labels, ", "), flag));
  }
  exhibit.notes.append_range(table.notes);
  return exhibit;
}

auto analysed(const Comparisons& table) {
  return std::views::filter(table.rows,
                            [](const ReportRow& row) { return row.analysis.has_value(); });
}

// Rows come in blocks, one for each variant or sweep, which only the first row names.
void add_block(Exhibit& exhibit, const std::string& name, std::vector<Table::Row> rows) {
  exhibit.breaks.insert(exhibit.table.rows().size());
  for (Table::Row& row : rows) {
    row.insert(row.begin(), &row == &rows.front() ? name : "");
    exhibit.table.add(std::move(row));
  }
}

Exhibit classes_of(const Comparisons& table) {
  Exhibit exhibit{"Each class on the test split",
                  Table({"variant", "class", "utterances", "precision", "recall", "F1"})};
  for (const ReportRow& row : analysed(table)) {
    std::vector<Table::Row> block;
    for (const auto& [label, support, precision, recall, f1] : row.analysis->classes) {
      block.push_back({label, fmt::to_string(support), write_spread("precision", precision),
                       write_spread("recall", recall), write_spread("f1", f1)});
    }
    add_block(exhibit, row.label, block);
  }
  return exhibit;
}

Exhibit confusion_of(const Comparisons& table) {
  auto rows = analysed(table);
  Table::Row labels;
  if (!rows.empty()) {
    std::ranges::transform(rows.front().analysis->classes, std::back_inserter(labels),
                           &ClassSpread::label);
  }
  Table::Row header{"variant", "gold"};
  header.append_range(labels);
  Exhibit exhibit{"Confusion on the test split",
                  Table(header),
                  {"utterances by gold and predicted label, as a mean over seeds"}};
  for (const ReportRow& row : rows) {
    std::vector<Table::Row> block;
    for (const std::vector<double>& counts : row.analysis->confusion) {
      Table::Row cells{labels.at(block.size())};
      for (const double count : counts) {
        cells.push_back(fmt::format("{:.1f}", count));
      }
      block.push_back(std::move(cells));
    }
    add_block(exhibit, row.label, block);
  }
  return exhibit;
}

Exhibit subsets_of(const Comparisons& table) {
  // A subset has no loss of its own.
  const std::string metric = table.metric == "loss" ? "weighted_f1" : table.metric;
  Exhibit exhibit{"Inertia, contagion and shift: test " + metric,
                  Table({"variant", "inertia", "contagion", "shift"})};
  for (const ReportRow& row : analysed(table)) {
    const std::vector<SubsetSpread>& subsets = row.analysis->subsets;
    Table::Row cells{row.label};
    for (const SubsetSpread& subset : subsets) {
      cells.push_back(subset.utterances > 0 ? write_spread(metric, subset.metrics.at(metric))
                                            : "-");
    }
    exhibit.table.add(std::move(cells));
    exhibit.notes = {fmt::format(
        "by gold labels, {} keep their speaker's last emotion (inertia), {} have the last other "
        "speaker's (contagion), and {} leave their speaker's last (shift)",
        count_of(subsets.at(0).utterances, "utterance"), subsets.at(1).utterances,
        subsets.at(2).utterances)};
  }
  return exhibit;
}

Exhibit importance_of(const Comparisons& table) {
  Exhibit exhibit{"Importance of the settings",
                  Table({"sweep", "setting", "alone", "with interactions"})};
  for (const ReportSweep& sweep : table.sweeps) {
    const std::string id = table.sweeps.size() > 1 ? fmt::to_string(sweep.id) : "";
    std::vector<Table::Row> block;
    for (const auto& [name, share, std, total] : sweep.importance->settings) {
      block.push_back({name, fmt::format("{:.0f}% ± {:.0f}", 100 * share, 100 * std),
                       fmt::format("{:.0f}%", 100 * total)});
    }
    add_block(exhibit, id, block);
    for (const std::string& note : sweep.importance->notes) {
      exhibit.notes.push_back(id.empty() ? note : fmt::format("sweep {}: {}", id, note));
    }
  }
  return exhibit;
}

Exhibit compute_of(const Comparisons& table) {
  Exhibit exhibit{"Compute",
                  Table({"sweep", "ranks", "training", "encoding", "pruned jobs", "pruning saved",
                         "reused jobs", "reuse saved"}),
                  {"the time of all jobs and attempts, added up"}};
  bool estimates = false;
  for (const ReportSweep& sweep : table.sweeps) {
    const Compute& used = *sweep.compute;
    exhibit.table.add({fmt::to_string(sweep.id), fmt::to_string(sweep.ranks),
                       duration(used.train_seconds), duration(used.encode_seconds),
                       fmt::to_string(used.pruned_jobs), duration(used.pruning_saved_seconds),
                       fmt::to_string(used.reused_jobs), duration(used.reuse_saved_seconds)});
    estimates = estimates || used.pruned_jobs > 0;
  }
  if (estimates) {
    exhibit.notes.emplace_back("a pruned job is taken to need as long as the mean finished one");
  }
  return exhibit;
}

}  // namespace

std::string write_spread(std::string_view metric, const Spread& spread) {
  return score(metric, spread.mean) + (spread.std ? " ± " + score(metric, *spread.std) : "");
}

std::string write_p(std::optional<double> p) {
  if (!p) {
    return "-";
  }
  return *p < 0.001 ? "<0.001" : fmt::format("{:.3f}", *p);
}

std::vector<Exhibit> make_exhibits(const Comparisons& table, const std::set<Section>& sections) {
  static const std::map<Section, Exhibit (*)(const Comparisons&)> makers{
      {Section::classes, classes_of},
      {Section::confusion, confusion_of},
      {Section::subsets, subsets_of},
      {Section::importance, importance_of},
      {Section::compute, compute_of}};
  std::vector<Exhibit> exhibits{variants_of(table)};
  for (const Section section : sections) {
    Exhibit& added = exhibits.emplace_back(makers.at(section)(table));
    if (added.table.rows().size() == 1 && section != Section::importance) {
      added.notes = {"no job in the table has these scores"};
    }
  }
  return exhibits;
}

}  // namespace emosweep
