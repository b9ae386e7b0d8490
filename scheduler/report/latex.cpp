#include "scheduler/report/latex.h"

#include <algorithm>
#include <map>
#include <string_view>

#include <boost/algorithm/string/replace.hpp>
#include <boost/locale/encoding_utf.hpp>

namespace emosweep {
namespace {

using boost::locale::conv::utf_to_utf;

// After `\\` or a rule, a bare `[` or `*` would be read as its argument. The rest avoid ligatures,
// and fonts beyond Computer Modern.
const std::map<char32_t, std::string_view> spellings{
    {'\\', R"(\textbackslash{})"},
    {'{', R"(\{)"},
    {'}', R"(\})"},
    {'#', R"(\#)"},
    {'%', R"(\%)"},
    {'&', R"(\&)"},
    {'_', R"(\_)"},
    {'$', R"({\char36})"},
    {'~', R"(\~{})"},
    {'^', R"(\^{})"},
    {'<', "$<$"},
    {'>', "$>$"},
    {'|', "$|$"},
    {'[', "{[}"},
    {']', "{]}"},
    {'*', "{*}"},
    {'`', R"(\`{})"},
    {'"', R"(\texttt{\char34})"},
    {U'±', R"($\pm$)"},
    {U'×', R"($\times$)"},
    {U'÷', R"($\div$)"},
    {U'−', "$-$"},
    {U'Δ', R"($\Delta$)"},
    {U'α', R"($\alpha$)"},
    {U'β', R"($\beta$)"},
    {U'γ', R"($\gamma$)"},
    {U'λ', R"($\lambda$)"},
    {U'μ', R"($\mu$)"},
    {U'→', R"($\rightarrow$)"},
    {U'²', "$^2$"},
    {U'ₒ', "$_o$"},
    {U'ₛ', "$_s$"},
    {U'ₜ', "$_t$"},
    {U'–', "--{}"},
    {U'—', "---{}"},
    {U'‘', "`{}"},
    {U'’', "'{}"},
    {U'“', "``{}"},
    {U'”', "''{}"},
    {U'…', R"(\dots{})"},
    {U'\u00a0', "~"},
};

bool is_in_default_fonts(char32_t letter) {
  constexpr std::u32string_view lacking = U"ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų";
  return letter < 0x7f || (letter >= U'À' && letter <= U'ž' && !lacking.contains(letter));
}

std::string join_cells(const std::vector<std::string>& cells) {
  return fmt::format("{} \\\\\n", fmt::join(cells, " & "));
}

std::string group_headings(const std::vector<std::string>& groups) {
  std::vector<std::string> cells;
  std::string rules;
  for (auto first = groups.begin(); first != groups.end();) {
    const auto end = std::find_if(first, groups.end(), [&](auto& next) { return next != *first; });
    cells.push_back(
        fmt::format(R"(\multicolumn{{{}}}{{c}}{{{}}})", end - first, escape_latex(*first)));
    if (!first->empty()) {
      rules += fmt::format(R"(\cmidrule(lr){{{}-{}}})", first - groups.begin() + 1,
                           end - groups.begin());
    }
    first = end;
  }
  return groups.empty() ? "" : join_cells(cells) + rules + "\n";
}

std::string write_row(const std::vector<Table::Column>& columns, std::size_t row) {
  std::vector<std::string> cells;
  for (const auto& [all, is_numeric] : columns) {
    std::string& cell = cells.emplace_back(all[row]);
    if (is_numeric && row > 0) {
      boost::replace_all(cell, "-", cell.ends_with('-') ? "--" : "$-$");
    }
  }
  return join_cells(cells);
}

std::string write_tabular(const Exhibit& exhibit, const std::vector<Table::Column>& columns,
                          std::size_t first, std::size_t end) {
  std::string text = R"(\begin{tabular}{)";
  for (std::size_t index = 0; index < columns.size(); ++index) {
    const char side = columns[index].is_numeric ? 'r' : 'l';
    text += index < exhibit.centred_from ? side : 'c';
  }
  text += "}\n\\toprule\n" + group_headings(exhibit.groups) + write_row(columns, 0);
  for (std::size_t row = first; row < end; ++row) {
    text += row == first || exhibit.breaks.contains(row) ? "\\midrule\n" : "";
    text += write_row(columns, row);
  }
  return text + "\\bottomrule\n\\end{tabular}";
}

// A float cannot break, so a long table becomes several.
std::vector<std::string> write_floats(const Exhibit& exhibit) {
  constexpr std::size_t rows_on_a_page = 32;
  const std::vector<Table::Column> columns = exhibit.table.lay_out(escape_latex);
  const std::size_t rows = exhibit.table.rows().size();
  std::vector<std::string> floats;
  for (std::size_t first = 1; first < rows || first == 1; first += rows_on_a_page) {
    const std::size_t end = std::min(rows, first + rows_on_a_page);
    std::string text =
        fmt::format("\\begin{{table}}[!htbp]\n\\centering\\small\n\\caption{{{}{}}}\n",
                    escape_latex(exhibit.title), first > 1 ? " (continued)" : "");
    if (first < end) {
      text += "\\smallskip\n" + fit_to_line(write_tabular(exhibit, columns, first, end));
    }
    if (end == rows && !exhibit.notes.empty()) {
      text += "\\par\\smallskip\\raggedright\\footnotesize\n";
      for (std::string note : exhibit.notes) {
        note.front() = std::toupper(static_cast<unsigned char>(note.front()));
        text += escape_latex(note) + ".\n";
      }
    }
    floats.push_back(text + "\\end{table}\n");
  }
  return floats;
}

}  // namespace

std::string escape_latex(const std::string& text) {
  std::string escaped;
  char32_t previous = 0;
  for (const char32_t letter : utf_to_utf<char32_t>(text)) {
    const std::string bytes = utf_to_utf<char>(std::u32string(1, letter));
    if (const auto spelling = spellings.find(letter); spelling != spellings.end()) {
      escaped += spelling->second;
    } else if (letter < ' ' || (letter >= 0x7f && letter < 0xa0)) {
      escaped += ' ';
    } else if (!is_in_default_fonts(letter)) {
      // Only XeTeX and LuaTeX have \Uchar.
      escaped += fmt::format(R"(\ifdefined\Uchar {}\else{{[U+{:04X}]}}\fi{{}})", bytes,
                             static_cast<std::uint32_t>(letter));
    } else {
      const bool would_join = letter == previous && (letter == '-' || letter == '\'');
      escaped += (would_join ? "{}" : "") + bytes;
    }
    previous = letter;
  }
  return escaped;
}

std::string fit_to_line(const std::string& box) {
  return "\\providecommand{\\resizebox}[3]{#3}\n"
         "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%\n" +
         box + "}\n";
}

std::string write_latex(const std::vector<Exhibit>& exhibits) {
  constexpr int floats_at_once = 12;  // LaTeX holds only so many back.
  std::string text =
      "% Needs \\usepackage{booktabs}. With graphicx, a wide table shrinks to fit.\n";
  for (int written = 0; const Exhibit& exhibit : exhibits) {
    for (const std::string& one : write_floats(exhibit)) {
      text += "\n" + one + (++written % floats_at_once == 0 ? "\\clearpage\n" : "");
    }
  }
  return text;
}

}  // namespace emosweep
