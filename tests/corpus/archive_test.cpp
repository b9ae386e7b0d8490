#include "common/base/file.h"
#include "tests/corpus/fixtures.h"

namespace emosweep {
namespace {

using testing::HasSubstr;

Tree split_files(const std::string& folder, const std::string& word = "Hi") {
  Tree files;
  for (const char* split : {"train", "Dev_v2", "my test"}) {
    files[folder + split + ".csv"] =
        fmt::format("dialogue,speaker,text,label\n1,A,{},x\n1,B,{},y\n", word, split);
  }
  return files;
}

TEST(Archive, HoldsTheSameDatasetAsItsFolder) {
  const Dataset expected = read_folder(split_files("")).dataset;
  EXPECT_EQ(expected[Split::validation].at(0).utterances.at(1).text, "Dev_v2");
  Tree files = split_files("talks/");
  files.merge(split_files("__MACOSX/talks/._"));
  files.merge(split_files("talks/old/", "Stale"));
  files.insert({{"talks/README.md", "Hello"}, {"talks/~$train.csv", "A lock"}});
  EXPECT_EQ(read_folder(files).dataset, expected);
  EXPECT_EQ(read(zip(files), {}, "x.zip").dataset, expected);
  EXPECT_EQ(read(tar_gz(files), {}, "x.tar.gz").dataset, expected);
  EXPECT_EQ(read(zip({{"inner.zip", zip(files)}}), {}, "upload").dataset, expected);
}

TEST(Archive, WithSeveralDatasetsAsksWhich) {
  Tree files = split_files("repo/data/MELD/");
  files.merge(split_files("repo/data/MELD_Dyadic/", "Other"));
  EXPECT_THAT(
      refusal_of([&] { read(zip(files), {}, "x.zip"); }),
      HasSubstr("x.zip holds more than one dataset, in repo/data/MELD/train.csv and "
                "repo/data/MELD_Dyadic/train.csv; choose its folder or file with --within"));
  EXPECT_EQ(read(zip(files), {.within = "data/MELD/"}, "x.zip").dataset,
            read_folder(split_files("")).dataset);
}

TEST(Archive, WritesNothingUnderItsNames) {
  const ScratchFolder outside;
  for (const std::string& name :
       {(outside / "talk.csv").string(), "../../../../../.." + (outside / "talk.csv").string()}) {
    EXPECT_EQ(read(zip({{name, clean}}), {}, "x.zip").dataset, read(clean).dataset);
    EXPECT_EQ(read(tar_gz({{name, clean}}), {}, "x.tgz").dataset, read(clean).dataset);
    EXPECT_TRUE(std::filesystem::is_empty(outside.path()));
  }
}

TEST(Archive, IsRefusedIfDamagedOrWithoutBound) {
  const std::string whole = zip({{"talk.csv", clean + std::string(300, '\n')}});
  std::string flipped = whole;
  flipped[whole.find("PK\x07\x08") - 20] ^= 1;
  const std::string vast(std::size_t{100} << 20U, '\n');
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {whole.substr(0, whole.size() / 2), "cannot be unpacked: it is cut off or damaged"},
      {flipped, "cannot be unpacked"},
      {gzip(clean).substr(0, 60), "cannot be unpacked"},
      {zip({{"talk.csv", vast}}), "unpacks to more than 100 times its size"},
      {gzip(vast), "unpacks to more than 100 times its size"},
      {tar_gz({{"film.avi", vast}}), "unpacks to more than 100 times its size"},
      {zip({{"a.zip", zip({{"b.zip", zip({{"c.zip", whole}})}})}}), "nested more than 3 deep"},
      {zip({{"[Content_Types].xml", ""}}), "is a spreadsheet; save it as CSV"},
      {zip({{"film.avi", ""}}), "has no dataset"},
      {zip({{"train.csv", clean}, {"test.csv", clean}}), "train.csv:6: the split is validation"},
  };
  for (const auto& [bytes, message] : mistakes) {
    EXPECT_THAT(refusal_of([&] { read(bytes, {}, "talk.csv.gz"); }), HasSubstr(message));
  }
}

TEST(Archive, AFilePastTheLimitIsRefusedUnread) {
  const ScratchFolder folder;
  write_file(folder / "talk.csv", clean);
  std::filesystem::resize_file(folder / "talk.csv", std::size_t{1} << 40U);
  EXPECT_THAT(refusal_of([&] { read_corpus(folder / "talk.csv"); }),
              HasSubstr("larger than the limit of 1024 MiB"));
}

}  // namespace
}  // namespace emosweep
