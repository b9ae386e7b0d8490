#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/enum.h"
#include "common/corpus/benchmarks.h"
#include "common/corpus/options.h"
#include "common/formats/source.h"

namespace emosweep {

// The first three are always required, and the fourth in a dataset. `order` is what --order-by
// names. In EmoryNLP a dialogue is a scene within a season and an episode.
enum class Column { dialogue, speaker, text, label, split, turn, vector, order, season, episode };
constexpr auto names_of(Column) {
  return std::to_array<std::string_view>({"dialogue", "speaker", "text", "label", "split", "turn",
                                          "vector", "order", "season", "episode"});
}

// Which of a table's columns hold what.
struct Header {
  std::vector<std::string> cells;
  std::array<std::optional<std::size_t>, names_of(Column{}).size()> positions;
  const Benchmark* benchmark = nullptr;  // If it has one's columns.

  std::optional<std::size_t> operator[](Column column) const {
    return positions.at(static_cast<int>(column));
  }
};

// The names that columns go by: ours, or those that the user gives.
class ColumnNames {
 public:
  // Throws InputError for a wrong --column.
  ColumnNames(const ReadOptions& options, Purpose purpose);

  Header locate(std::vector<std::string> cells) const;
  int count_missing(const Header& header) const;
  // Throws InputError, which starts with `place`, if a column is missing or there twice.
  void check(const Header& header, const std::string& place) const;

  Purpose purpose() const { return purpose_; }

 private:
  struct Names {
    std::vector<std::string> names;  // The surest first.
    bool is_required = false;
    bool is_given = false;
  };

  Purpose purpose_;
  std::array<Names, names_of(Column{}).size()> columns_;
};

struct HeaderLine {
  Header header;
  int number = 0;
  char delimiter = ',';
  std::string_view body;  // The text after it.
};

// The first line that names all the required columns, with whichever delimiter makes it do so.
// Throws InputError, naming what the likeliest line lacks.
HeaderLine find_header(const Source& source, const ColumnNames& names);

}  // namespace emosweep
