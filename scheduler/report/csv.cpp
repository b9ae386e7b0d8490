#include "scheduler/report/csv.h"

#include "common/base/display.h"
#include "common/base/table.h"

namespace emosweep {
namespace {

std::string cell(const Json& value) {
  return value.is_null() ? "" : plain(value);
}

Table list_variants(const std::vector<Comparisons>& report) {
  const Table::Row keys{"variant",  "sweep",         "dataset",         "metric",    "model",
                        "settings", "best_job",      "validation_mean", "seeds",     "n",
                        "mean",     "std",           "delta",           "delta_low", "delta_high",
                        "p",        "uncorrected_p", "baseline",        "flags"};
  Table table(keys);
  for (const Comparisons& comparisons : report) {
    for (const ReportRow& row : comparisons.rows) {
      Json values = row;
      values["settings"] = list_settings(row.settings, row.searched);
      values["baseline"] = comparisons.baseline;
      values["flags"] = fmt::to_string(fmt::join(row.flags, "; "));
      Table::Row cells;
      for (const std::string& key : keys) {
        cells.push_back(cell(values.at(key)));
      }
      table.add(std::move(cells));
    }
  }
  return table;
}

// Lists the numbers of the sections that are asked for, of one variant or of a whole sweep.
struct Lister {
  Table& table;
  const std::set<Section>& sections;
  SweepId sweep;
  std::string variant;

  void add(Section section, const std::string& item, const std::string& measure, const Json& value,
           std::optional<double> deviation = std::nullopt) const {
    if (sections.contains(section)) {
      table.add({fmt::to_string(sweep), variant, std::string(name_of(section)), item, measure,
                 cell(value), cell(deviation)});
    }
  }

  void add(const Analysis& analysis) const {
    for (std::size_t gold = 0; const ClassSpread& one : analysis.classes) {
      add(Section::classes, one.label, "support", one.support);
      add(Section::classes, one.label, "precision", one.precision.mean, one.precision.std);
      add(Section::classes, one.label, "recall", one.recall.mean, one.recall.std);
      add(Section::classes, one.label, "f1", one.f1.mean, one.f1.std);
      for (std::size_t predicted = 0; const double count : analysis.confusion[gold++]) {
        add(Section::confusion, one.label, analysis.classes[predicted++].label, count);
      }
    }
    for (const SubsetSpread& subset : analysis.subsets) {
      add(Section::subsets, subset.name, "utterances", subset.utterances);
      for (const auto& [metric, spread] : subset.metrics) {
        add(Section::subsets, subset.name, metric, spread.mean, spread.std);
      }
    }
  }

  void add(const ReportSweep& summary) const {
    const Importance importance = summary.importance.value_or(Importance());
    for (const auto& [name, share, deviation, total] : importance.settings) {
      add(Section::importance, name, "share", share, deviation);
      add(Section::importance, name, "total", total);
    }
    add(Section::importance, "", "explained", importance.explained);
    const Json compute = summary.compute;
    for (const auto& entry : compute.items()) {
      add(Section::compute, "", entry.key(), entry.value());
    }
  }
};

Table list_numbers(const std::vector<Comparisons>& report, const std::set<Section>& sections) {
  Table table({"sweep", "variant", "section", "item", "measure", "value", "std"});
  for (const Comparisons& comparisons : report) {
    for (const ReportRow& row : comparisons.rows) {
      Lister{table, sections, row.sweep, row.variant}.add(row.analysis.value_or(Analysis()));
    }
    for (const ReportSweep& sweep : comparisons.sweeps) {
      Lister{table, sections, sweep.id}.add(sweep);
    }
  }
  return table;
}

}  // namespace

std::string write_csv(const std::vector<Comparisons>& report, const std::set<Section>& sections) {
  return (sections.empty() ? list_variants(report) : list_numbers(report, sections)).csv();
}

}  // namespace emosweep
