#pragma once

#include <vector>

#include "common/corpus/corpus.h"
#include "common/corpus/rows.h"

namespace emosweep {

using Rows = std::vector<const UtteranceRow*>;

// Each dialogue's rows by turn, in the order in which the dialogues first appear. Throws
// InputError.
std::vector<Rows> group_dialogues(const UtteranceTable& table);

// The rows' vectors, which are of one width, as the contents of a file of features.
std::string store_vectors(const Rows& rows);

// Gathers rows into dialogues and numbers the labels. Rows without a split get one drawn for their
// dialogue. Throws InputError.
Corpus assemble(const std::vector<UtteranceTable>& tables, const ReadOptions& options);

}  // namespace emosweep
