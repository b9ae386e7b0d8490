#include "scheduler/report/paper/paper.h"

#include <algorithm>
#include <cctype>

#include "common/base/display.h"
#include "scheduler/report/formats.h"
#include "scheduler/report/latex.h"
#include "scheduler/report/paper/figures.h"
#include "scheduler/report/paper/protocol.h"
#include "scheduler/report/paper/tables.h"

namespace emosweep {
namespace {

using published::Paper;

constexpr auto mark = "Written by emosweep, which replaces this file while this line is in it.";

class Folder {
 public:
  void add_paper(const Paper& paper, const std::vector<PaperRun>& runs, const PaperTables& tables) {
    body_ += fmt::format("\\section*{{{}}}\n", escape_latex(paper.name));
    page_ += fmt::format("\n## {}\n", paper.name);
    add_protocol(paper, find_differences(paper, runs));
    body_ += fmt::format("\\setcounter{{table}}{{{}}}\n", paper.first_table - 1);
    for (const auto& [name, table] : tables) {
      add_part(paper.model + "-" + name, write_latex({table}));
      page_ += "\n" + write_markdown({table});
    }
    body_ += "\\clearpage\n";
    for (const PaperRun& run : runs) {
      if (run.was_run()) {
        add_figures(paper, run);
      }
    }
  }

  bool is_empty() const { return body_.empty(); }

  PaperFiles finish() {
    add_latex("results",
              "\\documentclass{article}\n\\usepackage[margin=2cm]{geometry}\n"
              "\\usepackage{booktabs,color,graphicx}\n\\begin{document}\n" +
                  body_ + "\\end{document}\n");
    add_markup("results.md",
               "\n# Results\n\nRead them with [the protocol](protocol.md).\n" + page_);
    add_markup("protocol.md", "\n# Differences of protocol\n" + protocol_);
    return made_;
  }

 private:
  void add_latex(const std::string& name, const std::string& text) {
    made_.files[name + ".tex"] = fmt::format("% {}\n{}", mark, text);
  }

  void add_markup(const std::string& file, const std::string& text) {
    made_.files[file] = fmt::format("<!-- {} -->\n{}", mark, text);
  }

  void add_part(const std::string& name, const std::string& text) {
    add_latex(name, text);
    body_ += fmt::format("\\input{{{}}}\n", name);
  }

  void add_protocol(const Paper& paper, const std::vector<std::string>& own) {
    made_.differences.append_range(own);
    const std::string credit = fmt::format("The published numbers are from “{}”.", paper.title);
    std::string latex = escape_latex(credit) + "\n";
    protocol_ += fmt::format("\n## {}\n\n{}\n", paper.name, credit);
    for (const auto& [heading, items] : {std::pair{"These sweeps differ from it so", own},
                                         {"Any sweep differs from it so", paper.differences}}) {
      latex += fmt::format("\n{}:\n\\begin{{itemize}}\\setlength{{\\itemsep}}{{0pt}}\n", heading);
      protocol_ += fmt::format("\n{}:\n\n", heading);
      for (const std::string& item : items) {
        latex += "\\item " + escape_latex(item) + "\n";
        protocol_ += "- " + escape_markdown(one_line(item)) + "\n";
      }
      latex += "\\end{itemize}\n";
    }
    add_part(paper.model + "-protocol", latex);
  }

  // Safe as a file's name and in \input, and not that of another dataset.
  std::string file_stem(const Paper& paper, const SweepFacts& sweep) {
    std::string name = sweep.dataset->substr(0, 40);
    std::ranges::replace_if(
        name, [](unsigned char byte) { return std::islower(byte) == 0 && std::isdigit(byte) == 0; },
        '-');
    const std::string stem = paper.model + "-" + name;
    const bool is_plain = name == sweep.dataset && stems_.insert(stem).second;
    return is_plain ? stem : stem + "-" + sweep.data.substr(0, 8);
  }

  void add_figures(const Paper& paper, const PaperRun& run) {
    const std::string stem = file_stem(paper, run.facts());
    for (const auto& [name, caption, drawing] : draw_figures(paper, run)) {
      const std::string picture = fmt::format("{}-{}.svg", stem, name);
      add_markup(picture, drawing.svg(caption));
      page_ +=
          fmt::format("\n![{}]({})\n\n{}\n", name, picture, escape_markdown(one_line(caption)));
      add_part(fmt::format("{}-{}", stem, name),
               fmt::format("% Needs \\usepackage{{color,graphicx}}.\n\\begin{{figure}}[!htbp]\n"
                           "\\centering\n{}\\caption{{{}}}\n\\end{{figure}}\n",
                           fit_to_line(drawing.latex()), escape_latex(caption)));
    }
    body_ += "\\clearpage\n";
  }

  PaperFiles made_;
  std::string body_;      // Of results.tex.
  std::string page_;      // Of results.md.
  std::string protocol_;  // Of protocol.md.
  std::set<std::string> stems_;
};

}  // namespace

PaperFiles write_paper(const std::vector<SweepResults>& sweeps) {
  Folder folder;
  for (const auto& [paper, make_tables] :
       {std::pair{&published::emotionic, &emotionic_tables}, {&published::topk, &topk_tables}}) {
    const std::vector<PaperRun> runs = find_runs(*paper, sweeps);
    if (std::ranges::any_of(runs, &PaperRun::was_run)) {
      folder.add_paper(*paper, runs, make_tables(runs));
    }
  }
  if (folder.is_empty()) {
    throw InputError(
        "no variant with a result is a model or an ablation of either paper; `emosweep reproduce` "
        "queues them");
  }
  return folder.finish();
}

}  // namespace emosweep
