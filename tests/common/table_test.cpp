#include "common/base/table.h"

#include <gtest/gtest.h>

namespace emosweep {
namespace {

Table hostile_table() {
  Table table({"name", "unused", "score"});
  table.add({"=1+1", "-", "-1"});
  table.add({"é|*b*\x1b[2J\n\"c\"", "", "10.50"});
  return table;
}

TEST(Table, TextKeepsEachRowOnALineAndControlsFromTheTerminal) {
  EXPECT_EQ(hostile_table().text(),
            "name           score\n"
            "=1+1              -1\n"
            "é|*b*\ufffd[2J \"c\"  10.50");
}

TEST(Table, MarkdownShowsMarkupAsText) {
  EXPECT_EQ(hostile_table().markdown(),
            "| name              | score |\n"
            "|-------------------|------:|\n"
            "| =1+1              |    -1 |\n"
            "| é\\|\\*b\\*\ufffd\\[2J \"c\" | 10.50 |");
}

TEST(Table, CsvDisarmsFormulasButNotNumbers) {
  EXPECT_EQ(hostile_table().csv(),
            "name,unused,score\n'=1+1,'-,-1\n\"é|*b*\x1b[2J\n\"\"c\"\"\",,10.50\n");
}

}  // namespace
}  // namespace emosweep
