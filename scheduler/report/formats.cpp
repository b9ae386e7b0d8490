#include "scheduler/report/formats.h"

#include <algorithm>
#include <ranges>

#include "common/base/display.h"
#include "scheduler/report/csv.h"
#include "scheduler/report/latex.h"

namespace emosweep {
namespace {

// These forms have one line of headings, so a column's group goes in front of its own.
Table with_groups(const Exhibit& exhibit) {
  Table::Row header = exhibit.table.rows().front();
  for (std::size_t column = 0; column < exhibit.groups.size(); ++column) {
    if (const std::string& group = exhibit.groups[column]; !group.empty()) {
      header[column] = fmt::format("{}: {}", group, header[column]);
    }
  }
  Table table(header);
  for (const Table::Row& row : std::views::drop(exhibit.table.rows(), 1)) {
    table.add(row);
  }
  return table;
}

std::string write_lines(const std::vector<Exhibit>& exhibits, bool is_markdown) {
  const auto escape = [&](const std::string& text) {
    return is_markdown ? escape_markdown(one_line(text)) : one_line(text);
  };
  std::vector<std::string> paragraphs;
  for (const Exhibit& exhibit : exhibits) {
    paragraphs.push_back((is_markdown ? "### " : "") + escape(exhibit.title) + "\n");
    if (const Table table = with_groups(exhibit); table.rows().size() > 1) {
      paragraphs.push_back((is_markdown ? table.markdown() : table.text()) + "\n");
    }
    std::string list;
    for (const std::string& note : exhibit.notes) {
      list += "- " + escape(note) + "\n";
    }
    if (!list.empty()) {
      paragraphs.push_back(list);
    }
  }
  return fmt::to_string(fmt::join(paragraphs, "\n"));
}

}  // namespace

Json report_json(const std::vector<Comparisons>& report) {
  if (report.size() == 1) {
    return report.front();
  }
  Json joint{{"metric", report.front().metric}, {"rows", Json::array()}, {"tables", report}};
  for (const Json& table : joint["tables"]) {
    joint["rows"].insert(joint["rows"].end(), table["rows"].begin(), table["rows"].end());
    if (table["metric"] != joint["metric"]) {
      joint["metric"] = nullptr;
    }
  }
  return joint;
}

std::string write_markdown(const std::vector<Exhibit>& exhibits) {
  return write_lines(exhibits, true);
}

std::string write_report(const std::vector<Comparisons>& report, const std::set<Section>& sections,
                         Format format) {
  if (format == Format::json) {
    return dump_json(report_json(report));
  }
  if (format == Format::csv) {
    return write_csv(report, sections);
  }
  std::vector<Exhibit> exhibits;
  for (const Comparisons& table : report) {
    std::ranges::move(make_exhibits(table, sections), std::back_inserter(exhibits));
  }
  return format == Format::latex ? write_latex(exhibits)
                                 : write_lines(exhibits, format == Format::md);
}

}  // namespace emosweep
