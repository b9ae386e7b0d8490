#pragma once

#include <map>
#include <string>

#include <gmock/gmock.h>

#include "common/corpus/corpus.h"
#include "tests/support/refusal.h"

namespace emosweep {

// Contents by relative path.
using Tree = std::map<std::string, std::string>;

inline const std::string header = "dialogue,speaker,text,label,split\n";
inline const std::string body =
    "1,A,\"Well, \"\"hello\"\"\nthere\",joy,train\n"
    "1,B,It’s a café,neutral,train\n"
    "1,B,Hm,,train\n"
    "1,A,Oh,joy,validation\n"
    "2,A,No,neutral,test\n";
inline const std::string clean = header + body;

// Each saves what it is given and reads it. Messages call a folder "data".
Corpus read(const std::string& bytes, const ReadOptions& options = {},
            const std::string& name = "talk.csv");
Corpus read_folder(const Tree& files, const ReadOptions& options = {});

std::string zip(const Tree& files);
std::string tar_gz(const Tree& files);
std::string gzip(const std::string& bytes);

std::vector<float> vectors_of(const Corpus& corpus);

}  // namespace emosweep
