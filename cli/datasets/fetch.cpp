// dataset fetch

#include <algorithm>

#include "cli/connection.h"
#include "cli/datasets/commands.h"
#include "cli/new_folder.h"
#include "cli/output.h"
#include "cli/progress_line.h"
#include "cli/shutdown.h"
#include "common/base/words.h"

namespace emosweep::cli {
namespace {

struct PublicFile {
  std::string name;
  std::uint64_t bytes;
  std::string_view digest;
};

struct PublicCorpus {
  std::string name;
  std::string url;
  std::string_view licence;
  std::string_view citation;
  std::vector<PublicFile> files;
};

const std::string meld_repository =
    "https://raw.githubusercontent.com/declare-lab/MELD/2d2011b409d3ca2d7e94460cd007d434b1d0a102";

const std::vector<PublicCorpus> corpora{
    {"meld",
     meld_repository + "/data/MELD",
     "GPL-3.0",
     "Poria et al., MELD: A Multimodal Multi-Party Dataset for Emotion Recognition in "
     "Conversations, ACL 2019",
     {{"train_sent_emo.csv", 1119290,
       "d2fa2d6529cf03cac2989efec05c9b27d8fd2f4c8fc5974c7ae88aa537fa02db"},
      {"dev_sent_emo.csv", 121640,
       "2e89c6f8aa182d6f62f8c6331aece905ac7273ca4999660bfb5213e1d0370c1c"},
      {"test_sent_emo.csv", 294526,
       "8d37103938f7067600839fe29d5a114a6cd1bcdafb75bec101e06464c5006888"}}},
    {"emorynlp",
     meld_repository + "/data/emorynlp",
     "GPL-3.0, that of the MELD repository, whose CSV form this is",
     "Zahiri and Choi, Emotion Detection on TV Show Transcripts with Sequence-based Convolutional "
     "Neural Networks, 2018",
     {{"emorynlp_train_final.csv", 771777,
       "462c66c333783adb801836d12d1424f48489bef4fb8ddfec7fbb2f08ce8211d5"},
      {"emorynlp_dev_final.csv", 93130,
       "20edc9d5917fe705b17b849f7f288e495d4132a60353a6247c3800445bdf8734"},
      {"emorynlp_test_final.csv", 100280,
       "dbc4b5638acd12c92a5f48def829e04f1c765cddffb4eedbe34216312e0d2d78"}}},
    {"dailydialog",
     "https://raw.githubusercontent.com/TaWeiYeh/Emotional-Dialogue/"
     "e21dabcc3888782a3f2b7122b4556fe834e95f32/data",
     "reported as CC BY-NC-SA 4.0; this is a third party's copy of the publisher's zips",
     "Li et al., DailyDialog: A Manually Labelled Multi-turn Dialogue Dataset, IJCNLP 2017",
     {{"train.zip", 2059812, "6191257f8250da0e045bfd1d017645e15b2358df975ec4c5c431a5a1f99662a4"},
      {"validation.zip", 191273,
       "f068cf7526a56ab5f26e99b74ce9edbc2766f7b060a3c6cef035920b0dd28153"},
      {"test.zip", 188867, "5f9526a5ce4b8af4ca237aa3ff38cbf03becbc596c70b0974d7f5f9af2ea0615"}}}};

const PublicCorpus& find_corpus(const std::string& name) {
  const auto found = std::ranges::find(corpora, name, &PublicCorpus::name);
  if (found != corpora.end()) {
    return *found;
  }
  if (name == "iemocap") {
    throw InputError("USC gives IEMOCAP out by application only; give its folder to `dataset add`");
  }
  std::vector<std::string> names;
  std::ranges::transform(corpora, std::back_inserter(names), &PublicCorpus::name);
  throw InputError("there is no public corpus {}; {}", quote(name), suggest(name, names));
}

void download(const PublicCorpus& corpus, const HttpClient& site, const NewFolder& out) {
  double total = 0;
  for (const PublicFile& file : corpus.files) {
    total += file.bytes;
  }
  ProgressLine line;
  for (std::uint64_t done = 0; const auto& [name, bytes, digest] : corpus.files) {
    const auto on_progress = [&](std::uint64_t size) {
      if (line.is_terminal()) {
        line.show((done + size) / total, name, "");
      }
    };
    try {
      site.download("/" + name, out.place(name), on_progress);
    } catch (const Error& error) {
      throw Error("cannot fetch {}: {}; with a copy of the files, use `emosweep dataset add`", name,
                  error.what());
    }
    if (const Digest found = Digest::of_file(out.place(name)); found.hex() != digest) {
      throw Error("{}/{} is not the published file: its SHA-256 is {}, not {}", site.url(), name,
                  found.hex(), digest);
    }
    done += bytes;
  }
  out.publish();
}

}  // namespace

void dataset_fetch(const FetchOptions& options, bool json) {
  const PublicCorpus& corpus = find_corpus(options.corpus);
  if (!options.out) {
    connect().get("/datasets");  // So that nothing is downloaded in vain.
  }
  const Shutdown shutdown;
  const ScratchFolder scratch;
  const std::string folder = options.out.value_or(scratch / corpus.name);
  print_remark(fmt::format("Licence: {}\nCite: {}", corpus.licence, corpus.citation));
  download(corpus, {options.from.value_or(corpus.url), "", shutdown.token()}, NewFolder(folder));
  options.out ? dataset_inspect({folder}, json)
              : dataset_add(corpus.name, {folder}, std::nullopt, json);
}

}  // namespace emosweep::cli
