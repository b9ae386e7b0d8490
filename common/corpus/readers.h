#pragma once

#include "common/corpus/header.h"
#include "common/corpus/rows.h"
#include "common/formats/source.h"

// One function for each layout of a file. docs/datasets.md has their rules. Text has been decoded.
// All throw InputError.

namespace emosweep {

// CSV or TSV, whose header may stand under a title.
UtteranceTable read_delimited(const Source& source, const ColumnNames& names);

// JSON Lines or a JSON array, with an object for each utterance. In DAG-ERC's files they stand in
// an array for each dialogue.
UtteranceTable read_objects(Source source, const ColumnNames& names);

bool is_emorynlp_json(std::string_view text);
UtteranceTable read_emorynlp_json(const Source& source);

UtteranceTable read_dailydialog(const Source& texts, const Source& labels, Split split);

// One dialogue, whose id is like "Ses01F_impro01". `dropped` counts the turns of other emotions.
UtteranceTable read_iemocap(const std::string& id, const Source& transcript,
                            const Source& evaluation, int& dropped);

UtteranceTable read_cosmic(const Source& source);

}  // namespace emosweep
