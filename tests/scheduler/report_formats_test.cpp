#include <boost/locale/encoding_utf.hpp>
#include <boost/property_tree/xml_parser.hpp>
#include <gmock/gmock.h>

#include "common/base/file.h"
#include "common/process/child.h"
#include "scheduler/report/formats.h"
#include "scheduler/report/latex.h"
#include "scheduler/report/paper/paper.h"
#include "scheduler/report/paper/published.h"
#include "tests/scheduler/report_fixtures.h"
#include "tests/support/outside.h"

namespace emosweep {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Key;
using testing::Not;

const std::set every_section{Section::classes, Section::confusion, Section::subsets,
                             Section::importance, Section::compute};

const std::vector<std::string> hostile{
    "=HYPERLINK(\"x\",1)",   "[a]|*b*_c_ <script>&", "  @x;y",
    "\\input{/none} % $#^~", "*é ß 漢 🙂 Ж",         "two\nlines\x1b[2J"};

// Every name that a user can choose is one of the above.
SweepResults hostile_sweep() {
  std::vector<Tried> configs;
  for (const std::string& name : hostile) {
    for (const std::string& value : hostile) {
      const double score = 0.01 * configs.size();
      configs.push_back(
          {name, {{{"encoder.name", value}}}, {score, score}, {score, 0.5}, {"failed"}});
    }
  }
  SweepResults sweep = a_sweep(configs);
  put_on_dataset(sweep, hostile);
  sweep.facts.name = hostile[3];
  sweep.facts.dataset = "../" + hostile[1];
  sweep.facts.ending = hostile[5];
  return sweep;
}

std::string hostile_report(Format format, const std::set<Section>& sections = every_section) {
  return write_report(make_report({hostile_sweep()}, {sections}), sections, format);
}

// Every method of the paper, with two seeds.
SweepResults whole_paper(const published::Paper& paper, int id) {
  std::vector<Tried> configs;
  for (const published::Method& method : paper.methods) {
    Settings settings{{{"encoder.name", paper.encoder}, {"lr", 2e-5}}};
    settings.values.insert(method.changes.begin(), method.changes.end());
    const double step = 0.01 * configs.size();
    configs.push_back(
        {method.name, settings, {step, step}, {0.6 - step, 0.61 - step}, {}, method.model});
  }
  return a_sweep(configs, id);
}

PaperFiles both_papers() {
  SweepResults daily = whole_paper(published::emotionic, 1);
  put_on_dataset(daily, {"happiness", "neutral", "anger"}, "DailyDialog");
  daily.facts.data = "daily";
  SweepResults meld = whole_paper(published::topk, 2);
  put_on_dataset(meld, {"joy", "neutral"}, "MELD");
  meld.facts.data = "meld";
  return write_paper({daily, meld, hostile_sweep()});
}

// Returns pdfLaTeX's output if it fails.
std::optional<std::string> failure_of(const std::filesystem::path& folder,
                                      const std::string& file) {
  std::string log;
  const auto keep = [&](std::string_view line) { log.append(line).append("\n"); };
  Child tex({"/bin/sh",
             {"-c", R"(cd "$0" && pdflatex -halt-on-error -no-shell-escape "$1" </dev/null)",
              folder, file}});
  return tex.wait(keep, keep).succeeded() ? std::nullopt : std::optional(log);
}

#define SKIP_WITHOUT_TEX()                                  \
  if (!Child({"/bin/sh", {"-c", "kpsewhich booktabs.sty"}}) \
           .wait([](auto) {}, [](auto) {})                  \
           .succeeded()) {                                  \
    GTEST_SKIP() << "there is no TeX with booktabs";        \
  }

TEST(ReportFormats, UsersTextStaysText) {
  EXPECT_THAT(hostile_report(Format::text),
              AllOf(HasSubstr("\ntwo lines\ufffd[2J "), Not(HasSubstr("\x1b")),
                    Not(HasSubstr("two\nlines"))));
  EXPECT_THAT(hostile_report(Format::md),
              AllOf(HasSubstr(R"(| \[a]\|\*b\*\_c\_ \<script>\& )"), Not(HasSubstr(" <script")),
                    Not(HasSubstr("two\nlines"))));
  for (const std::string& csv : {hostile_report(Format::csv), hostile_report(Format::csv, {})}) {
    EXPECT_THAT(csv, AllOf(HasSubstr(R"-("'=HYPERLINK(""x"",1)",)-"), HasSubstr(R"("'  @x;y",)"),
                           Not(testing::ContainsRegex("[,\n]\"? *[=@]"))));
  }
  EXPECT_THAT(hostile_report(Format::latex),
              AllOf(HasSubstr(R"(\textbackslash{}input\{/none\} \% )"), Not(HasSubstr("\\input"))));
  EXPECT_EQ(parse_json(hostile_report(Format::json))["rows"][5]["variant"], hostile[5]);
}

TEST(ReportFormats, TheLatexCompilesWithBooktabsAloneWhateverItsLettersOrLength) {
  SKIP_WITHOUT_TEX();
  std::string letters;
  for (char32_t letter = 0; letter < 0x2300; letter += letter == 0x450 ? 0x1bb0 : 1) {
    letters += escape_latex(boost::locale::conv::utf_to_utf<char>(std::u32string{letter})) + "\n";
  }
  Exhibit endless{"Endless", Table({"row"})};
  for (int row = 0; row < 2000; ++row) {
    endless.table.add({"a"});
  }
  const ScratchFolder folder;
  write_file(folder / "all.tex",
             "\\documentclass{article}\\usepackage{booktabs}\\begin{document}\n" +
                 hostile_report(Format::latex) + write_latex({endless}) + letters +
                 "\\listoftables\\end{document}\n");
  for (int pass = 0; pass < 2; ++pass) {
    EXPECT_EQ(failure_of(folder.path(), "all.tex"), std::nullopt);
  }
}

TEST(Paper, Compiles) {
  SKIP_WITHOUT_TEX();
  const ScratchFolder folder;
  for (const auto& [name, text] : both_papers().files) {
    write_file(folder / name, text);
  }
  EXPECT_EQ(failure_of(folder.path(), "results.tex"), std::nullopt);
}

TEST(Paper, HasSafeNamesAndWellFormedFigures) {
  int figures = 0;
  for (const auto& [name, text] : both_papers().files) {
    EXPECT_THAT(name, testing::MatchesRegex("[a-z][-a-z0-9]*\\.(tex|svg|md)"));
    if (name.ends_with(".svg")) {
      std::istringstream stream(text);
      boost::property_tree::ptree tree;
      EXPECT_NO_THROW(read_xml(stream, tree)) << name;
      EXPECT_THAT(text,
                  AllOf(Not(HasSubstr("<script")), Not(HasSubstr("\x1b")), Not(HasSubstr("nan"))));
      ++figures;
    }
  }
  EXPECT_EQ(figures, 9);
}

TEST(Paper, PutsEachResultBesideItsOwnAndNamesWhatDiffers) {
  const auto [files, differences] = both_papers();
  EXPECT_THAT(files.at("emotionic-table-4.tex"), HasSubstr("58.35 ($-$1.78)"));
  EXPECT_THAT(files.at("topk-windows.tex"), HasSubstr("55.50 $\\pm$ 0.71 ($-$5.00, p=0.097)"));
  EXPECT_THAT(files.at("topk-speaker-units.tex"), HasSubstr("+4.00")) << "GCNs lead on validation";
  EXPECT_THAT(differences,
              AllOf(Contains("EmotionIC was not run on IEMOCAP, MELD, EmoryNLP"),
                    Contains("Top-k context was not run on IEMOCAP, DailyDialog, EmoryNLP"),
                    Contains(HasSubstr("DailyDialog: the test split has 60 utterances, and 7740")),
                    Contains(HasSubstr("lr is 2e-05")).Times(0),
                    Contains(HasSubstr("there is no result for −IMMHA"))));

  SweepResults meld = whole_paper(published::emotionic, 1);
  put_on_dataset(meld, {"joy", "neutral"}, "MELD");
  const PaperFiles one = write_paper({meld});
  EXPECT_THAT(one.differences, Contains("EmotionIC on MELD: lr is 2e-05, and the paper's 5e-05"));
  EXPECT_THAT(one.files, Not(Contains(Key("topk-main.tex"))));
}

TEST(Paper, ItsMarkdownPageHasTheTablesAndEveryFigure) {
  const auto files = both_papers().files;
  const std::string& page = files.at("results.md");
  EXPECT_THAT(page, AllOf(HasSubstr(" MELD: Weighted F1 "), HasSubstr("58.35 (−1.78)"),
                          Not(HasSubstr(" <script"))));
  for (const auto& [name, text] : files) {
    const bool is_linked = page.contains("](" + name + ")");
    EXPECT_EQ(is_linked, name.ends_with(".svg") || name == "protocol.md") << name;
  }
}

TEST(Paper, AShorterContextStandsInForTheTopKBaselineOnlyIfThatWasNotRun) {
  const auto differences_with = [](const std::vector<SettingValue>& contexts) {
    std::vector<Tried> configs{
        {"topk", {{{"encoder.name", published::topk.encoder}}}, {0.5}, {0.5}, {}, "topk"}};
    for (const SettingValue& context : contexts) {
      Tried baseline = configs.front();
      baseline.variant = fmt::format("baseline{}", configs.size());
      baseline.model = "roberta";
      baseline.settings.values["context"] = context;
      configs.push_back(baseline);
    }
    SweepResults sweep = a_sweep(configs);
    put_on_dataset(sweep, {"joy", "neutral"}, "MELD");
    return write_paper({sweep}).differences;
  };
  const auto is_short = HasSubstr("context is 2, and the paper's all");
  EXPECT_THAT(differences_with({0}), Contains(HasSubstr("no result for RoBERTa-BASE")));
  EXPECT_THAT(differences_with({0, 2}), Contains(is_short));
  EXPECT_THAT(differences_with({2, "all"}),
              AllOf(Not(Contains(is_short)), Contains(HasSubstr("of one: baseline1 of sweep"))));
}

TEST(Paper, ThePublishedNumbersAreThoseOfThePapersText) {
  SKIP_WITHOUT_REFERENCE("papers");
  using namespace published;
  const std::string text = read_file(reference_path("papers/emotionic.txt"));
  const auto expect_line = [&](std::string line, const auto& items, const auto& cell) {
    for (const auto& item : items) {
      line += "\t" + cell(item);
    }
    EXPECT_NE(text.find(line + "\n"), std::string::npos) << line;
  };
  const auto number = [](std::optional<double> one) {
    return one ? fmt::format("{:.2f}", *one) : "-";
  };
  for (const auto& [name, scores] : emotionic_comparison) {
    expect_line("\n" + name, scores, number);
  }
  std::size_t place = 0;  // The methods are in the order of the tables' lines.
  for (const Method& method : emotionic.methods) {
    std::string line;
    for (std::size_t index = 0; index < corpora.size(); ++index) {
      const double fall = *emotionic.methods[0].scores.at(index) - *method.scores.at(index);
      line += "\t" + number(method.scores.at(index)) +
              (fall > 0 ? " ($\\downarrow$" + number(fall) + ")" : "");
    }
    place = text.find(line + "\n", place);
    ASSERT_NE(place, std::string::npos) << method.name;
  }
  for (const auto& table :
       {std::span<const Dynamics>(emotionic_by_corpus), {emotionic_by_emotion}}) {
    for (const auto subset : {&Dynamics::inertia, &Dynamics::contagion}) {
      expect_line("\tF1", table, [&](const Dynamics& one) { return number((one.*subset).f1); });
      expect_line("#Samples", table, [&](const Dynamics& one) {
        return fmt::format("{}", fmt::group_digits((one.*subset).samples));
      });
    }
  }
  const auto numbers = [&](const Scores& scores,
                           fmt::format_string<double, double, double, double> prose) {
    return HasSubstr(
        fmt::format(prose, +*scores[0], +*scores[1], scores[2].value_or(0), +*scores[3]));
  };
  EXPECT_THAT(
      read_file(reference_path("papers/topk-context.txt")),
      AllOf(numbers(topk.methods[0].scores,
                    "{0}% F1 on IEMOCAP [2]; {1}% F1 on DailyDialog [10]; and {3}% F1 on EmoryNLP"),
            numbers(topk_over_cosmic, "COSMIC by {0}%, {1}%, and {3}%"),
            numbers(topk_over_other_units, "by {0}% and {1}% F1 scores on dyadic"),
            numbers(topk_over_other_units, "(MELD and EmoryNLP), {2}% and {3}%")));
}

}  // namespace
}  // namespace emosweep
