#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/enum.h"

namespace emosweep {

// The first three are always required, and the fourth in a dataset.
enum class Column { dialogue, speaker, text, label, split, turn };
constexpr auto names_of(Column) {
  return std::to_array<std::string_view>({"dialogue", "speaker", "text", "label", "split", "turn"});
}

enum class Purpose { training, labelling };

struct Header {
  int line = 0;
  char delimiter = ',';
  std::vector<std::string> cells;
  std::array<std::optional<std::size_t>, names_of(Column{}).size()> positions;
  std::string_view body;  // The text after the header's line.

  std::optional<std::size_t> operator[](Column column) const {
    return positions.at(static_cast<int>(column));
  }
};

// The first line that names all the required columns, with whichever delimiter makes it do so.
// Throws InputError, naming what the likeliest line lacks.
Header find_header(std::string_view text, const std::string& file, Purpose purpose);

}  // namespace emosweep
