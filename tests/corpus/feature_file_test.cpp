#include "common/base/file.h"
#include "common/base/random.h"
#include "common/corpus/benchmarks.h"
#include "common/formats/bundle.h"
#include "tests/corpus/fixtures.h"

namespace emosweep {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

// By names such as "meld-4.pkl". tests/oracles/cosmic_pickles.py says what is in them.
Tree stored_pickles(int numpy) {
  const Bundle bundle(fmt::format("tests/vectors/pickles-numpy{}.zip", numpy), "",
                      [](const auto&) { return true; });
  Tree pickles;
  for (const BundledFile& file : bundle.files()) {
    pickles[file.name] = read_file(file.path);
  }
  return pickles;
}

void expect_the_made_up_data(const Corpus& corpus, const Benchmark& benchmark,
                             const std::string& speakers) {
  const Dataset& dataset = corpus.dataset;
  EXPECT_EQ(dataset.benchmark, benchmark.name);
  std::vector<float> vectors;
  std::vector<int> numbers;
  for (const auto& [id, utterances] : std::views::join(dataset.splits)) {
    const int d = numbers.emplace_back(id.back() - '0');
    ASSERT_EQ(utterances.size(), d + 1);
    for (int t = 0; t <= d; ++t) {
      EXPECT_EQ(utterances[t].speaker, speakers.substr(t % 2, 1));
      EXPECT_EQ(utterances[t].text, fmt::format("It’s turn {} of {}", t, d));
      EXPECT_EQ(dataset.labels.at(*utterances[t].label), benchmark.labels[(d + t) % 6]);
      for (int i = 0; i < 8; ++i) {
        vectors.push_back(d - t + i / 4.0F);
      }
    }
  }
  EXPECT_THAT(numbers, ElementsAre(0, 1, 2, 3, 5, 4));
  EXPECT_EQ(vectors_of(corpus), vectors);
}

TEST(Cosmic, EveryLayoutIsReadFromEveryProtocolAndNumPy) {
  using namespace benchmarks;
  for (const int numpy : {1, 2}) {
    const Tree pickles = stored_pickles(numpy);
    for (const auto& [corpus, benchmark, speakers] : {std::tuple{"meld", &meld, "AB"},
                                                      {"emorynlp", &emorynlp_csv, "AB"},
                                                      {"iemocap", &iemocap, "MF"},
                                                      {"dailydialog", &dailydialog, "01"}}) {
      for (int protocol = 2; protocol <= 5; ++protocol) {
        const std::string name = fmt::format("{}-{}.pkl", corpus, protocol);
        SCOPED_TRACE(fmt::format("{} of NumPy {}", name, numpy));
        expect_the_made_up_data(read(pickles.at(name), {}, name), *benchmark, speakers);
      }
    }
  }
}

TEST(Cosmic, APickleThatNamesAnyOtherCallableIsRefusedAndNothingRuns) {
  const ScratchFolder folder;
  const std::string touch = "touch " + (folder / "ran").string();
  const std::string call = "\x8c"s + static_cast<char>(touch.size()) + touch + "\x85R.";
  for (const auto& [opening, name] : std::map<std::string, std::string>{
           {"\x80\x02"
            "cos\nsystem\n",
            "os.system"},
           {"\x80\x04\x8c\x05posix\x8c\x06system\x93", "posix.system"},
           {"\x80\x02(ios\nsystem\n", "os.system"},
           {"\x80\x03"
            "cbuiltins\neval\n",
            "builtins.eval"},
           {"\x80\x03"
            "cnumpy\nload\n",
            "numpy.load"},
           {"\x80\x02"
            "ctorch._utils\n_rebuild_tensor_v2\n",
            "torch._utils._rebuild_tensor_v2"}}) {
    EXPECT_THAT(refusal_of([&] { read(opening + call, {}, "x.pkl"); }),
                HasSubstr(fmt::format("cannot read x.pkl: it names the callable '{}'", name)));
  }
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(Cosmic, AnotherPickleOrADamagedOneIsRefusedWithItsCause) {
  const std::string whole = stored_pickles(2).at("meld-4.pkl");
  for (const auto& [bytes, message] : std::map<std::string, std::string>{
           {whole.substr(0, 999), "it is cut short at 999 bytes"},
           {whole + whole, "more follows the first pickle's end"},
           {"(lp0\n.", "not a pickle of protocol 2 to 5"},
           {"\x80\x02}.",
            "is not like COSMIC's *_features_roberta.pkl: something in it is not a list"},
           {"\x80\x02]q\x00h\x00"
            "a."s,
            "its list has 1 part, not 10 or 11"},
           {"\x80\x02]r\xff\xff\xff\xff.", "a memo is out of order"}}) {
    EXPECT_THAT(refusal_of([&] { read(bytes, {}, "x.pkl"); }), HasSubstr(message));
  }
  Random random(1);
  for (const auto& [name, bytes] : stored_pickles(1)) {
    for (int round = 0; round < 40; ++round) {
      std::string damaged = bytes;
      damaged[random.below(bytes.size())] = random.below(256);
      EXPECT_NO_THROW(refusal_of([&] { read(damaged, {}, name); })) << name << " " << round;
    }
  }
}

Tree dag_erc_files(const std::string& dialogues) {
  return {{"train_data_roberta.json.feature", dialogues},
          {"dev_data_roberta.json.feature", dialogues},
          {"test_data_roberta.json.feature", dialogues},
          {"label_vocab.pkl", "\x80\x03}."}};
}

TEST(DagErc, AnUtteranceWithoutALabelIsContext) {
  const Corpus corpus = read_folder(dag_erc_files(R"([
      [{"text": "Hi", "speaker": "A", "cls": [0.5, -1e-3]},
       {"text": "Oh", "speaker": "B", "cls": [1, 2], "label": "sad"}],
      [{"text": "Ha", "speaker": "A", "cls": [3, 4], "label": "hap"}]])"));
  EXPECT_THAT(corpus.dataset[Split::test], ElementsAre(Dialogue{"0", {{"A", "Hi"}, {"B", "Oh", 1}}},
                                                       Dialogue{"1", {{"A", "Ha", 0}}}));
  EXPECT_EQ(corpus.dataset.benchmark, std::nullopt);
  EXPECT_EQ(corpus.dataset.vectors->width, 2);
  const std::vector<float> vectors = vectors_of(corpus);
  EXPECT_THAT(std::span(vectors).last(6), ElementsAre(0.5F, -1e-3F, 1, 2, 3, 4));
}

TEST(DagErc, ABenchmarkIsKnownByItsLabelsAndItsSize) {
  Json dialogues;
  for (int index = 0; index < 2460; ++index) {
    const char* label = std::array{"hap", "sad", "neu", "ang", "exc", "fru"}.at(index % 6);
    dialogues[index / 60].push_back(
        {{"text", "Hi"}, {"speaker", "F"}, {"cls", {1}}, {"label", label}});
  }
  const Dataset dataset = read_folder(dag_erc_files(dump_json(dialogues))).dataset;
  EXPECT_EQ(dataset.benchmark, "IEMOCAP");
  EXPECT_EQ(dataset.labels.at(dataset.neutral.value()), "neutral");
  EXPECT_EQ(dataset.usual_metric, "weighted_f1");
}

TEST(DagErc, RefusesVectorsThatDoNotFit) {
  const std::string first = R"([[{"text": "", "speaker": "A", "label": "x", "cls": [1, 2]}, )"
                            R"({"text": "", "speaker": "A", "label": "y")";
  for (const auto& [rest, message] : std::map<std::string, std::string>{
           {R"(, "cls": [1]}]])", "row 2: the vector has 1 number, but the first has 2"},
           {R"(, "cls": [1, NaN]}]])", "row 2: the vector holds a number that is not finite"},
           {R"(, "cls": [[1, 2]]}]])", "row 2: the vector must be 1 to 8192 numbers"},
           {"}]]", "row 2: the vector must be"},
           {R"(, "cls": [1, )", "not a whole JSON object for each row"}}) {
    EXPECT_THAT(refusal_of([&] { read_folder(dag_erc_files(first + rest)); }), HasSubstr(message));
  }
}

TEST(Parquet, IsTheSameDatasetAsItsCsv) {
  const std::string path = "tests/vectors/talk.parquet";
  EXPECT_EQ(read_corpus(path, {.order_by = "said_at"}).dataset, read(clean).dataset);
  EXPECT_THAT(
      vectors_of(read_corpus(path, {.columns = {"vector=embedding"}, .order_by = "said_at"})),
      ElementsAre(1, 0.1F, 2, 0.1F, 0, 0.1F, 3, 0.1F, 4, 0.1F));
  EXPECT_THAT(refusal_of([&] { read_corpus(path, {.columns = {"text=audio"}}); }),
              HasSubstr("talk.parquet, row 1: 'audio' is not text or a number"));
  EXPECT_THAT(refusal_of([&] { read(read_file(path).substr(0, 900), {}, "cut.parquet"); }),
              HasSubstr("cut.parquet cannot be read as Parquet"));
}

}  // namespace
}  // namespace emosweep
