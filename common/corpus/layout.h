#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "common/corpus/options.h"
#include "common/corpus/rows.h"

// Telling from a user's files what they are. Messages call the path `shown`. Both throw InputError.

namespace emosweep {

// Of the one dataset that a file, a folder or an archive holds.
std::vector<UtteranceTable> read_tables(const std::filesystem::path& path, const std::string& shown,
                                        const ReadOptions& options);

// Of one file with a row for each utterance.
UtteranceTable read_table_to_label(const std::filesystem::path& path, const std::string& shown,
                                   const ReadOptions& options);

}  // namespace emosweep
