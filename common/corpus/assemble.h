#pragma once

#include <vector>

#include "common/corpus/corpus.h"
#include "common/corpus/table.h"

namespace emosweep {

// Gathers rows into dialogues and numbers the labels. Rows without a split get one drawn for their
// dialogue. Throws InputError.
Corpus assemble(const std::vector<UtteranceTable>& tables);

}  // namespace emosweep
