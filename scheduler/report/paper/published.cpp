#include "scheduler/report/paper/published.h"

namespace emosweep::published {
namespace {

constexpr std::nullopt_t none = std::nullopt;

}  // namespace

// clang-format off
const Paper emotionic{
    .model = "emotionic",
    .name = "EmotionIC",
    .title = "EmotionIC: emotional inertia and contagion-driven dependency modeling for emotion "
             "recognition in conversation",
    .encoder = "FacebookAI/roberta-large",
    .first_table = 3,
    .design = {{"attention", "immha"}, {"recurrence", "diagru"}, {"decoder", "skipcrf"}},
    .stated = {"lr", "crf_lr", "weight_decay", "batch_size", "dropout", "attention_layers",
               "recurrence_layers", "epochs", "mu_self", "mu_other", "gamma_self", "gamma_other",
               "causal", "attention_scaled", "contagion", "decode"},
    .methods = {
        {"EmotionIC", "", "emotionic", {}, {69.61, 60.13, 66.32, 40.25}},
        {"−IMMHA", "4", "emotionic", {{"attention", "none"}}, {66.61, 58.35, 65.77, 38.26}},
        {"−DiaGRU", "4", "emotionic", {{"recurrence", "none"}}, {67.92, 59.78, 65.95, 38.28}},
        {"−Mask Matrix Mₛ", "4", "emotionic", {{"attention", "others_only"}},
         {67.88, 59.44, 65.92, 38.83}},
        {"−Mask Matrix Mₒ", "4", "emotionic", {{"attention", "self_only"}},
         {69.17, 58.49, 65.93, 39.12}},
        {"−Reset Gate sₜ", "4", "emotionic", {{"recurrence", "others_only"}},
         {69.47, 59.99, 65.52, 38.87}},
        {"−Reset Gate oₜ", "4", "emotionic", {{"recurrence", "self_only"}},
         {68.92, 59.60, 66.17, 39.08}},
        {"−IMMHA +MHA", "5", "emotionic", {{"attention", "mha"}}, {67.57, 57.85, 65.50, 38.17}},
        {"−DiaGRU +GRU", "5", "emotionic", {{"recurrence", "gru"}}, {66.31, 59.48, 65.79, 39.02}},
        {"−SkipCRF +Softmax", "5", "emotionic", {{"decoder", "softmax"}},
         {68.13, 56.86, 63.99, 39.56}},
        {"−SkipCRF +Linear-chain CRF", "5", "emotionic", {{"decoder", "linear_crf"}},
         {69.17, 59.78, 66.01, 39.18}}},
    .differences = {
        "the authors' code keeps the epoch with the best test F1, so the published scores may be "
          "optimistic; here the epoch is chosen on validation",
        "the paper gives one score and no deviation; here each is a mean over training seeds that "
          "share one set of features",
        "the model follows the paper's equations. In the authors' code, attention sees later "
          "utterances and has one query and two keys, and positions are centred on the padded "
          "batch",
        "their GRU passes the other speaker's state only at a change of speaker, drops the "
          "speaker's own where SkipCRF cuts the edge, weights both otherwise than Eq. 4, and "
          "resets after the matrix product",
        "their CRF has the other speaker's edge only at a change of speaker, and its likelihood is "
          "wrong for one-speaker dialogues of three turns or more",
        "their code never shuffles the training dialogues; here every epoch is shuffled",
        "the paper gives no hidden size or number of heads, whose defaults are from the authors' "
          "code, and no patience, whose default is ours",
        "what its Tables 6 and 7 call contagion is, by its counts, our shift, and not what its "
          "text defines",
        "DailyDialog's micro F1 leaves neutral out, and its macro F1, as published, does not"}};

const Paper topk{
    .model = "topk",
    .name = "Top-k context",
    .title = "Emotion Detection in Unfix-length-Context Conversation",
    .encoder = "FacebookAI/roberta-base",
    .first_table = 2,
    .design = {{"speaker_units", "aware"}, {"windows", "topk_soft"}},
    .stated = {"field_encoders", "router_noise"},
    .methods = {
        {"Top-k context", "", "topk", {}, {66.35, 61.22, none, 38.93}},
        {"RoBERTa-BASE", "main", "roberta", {{"context", "all"}}},
        {"N-Unit", "speaker-units", "topk", {{"speaker_units", "n_unit"}}},
        {"S-Unit", "speaker-units", "topk", {{"speaker_units", "s_unit"}}},
        {"GCNs", "speaker-units", "topk", {{"speaker_units", "gcn"}}},
        {"All-Soft", "windows", "topk", {{"windows", "all_soft"}}},
        {"Topk-Hard", "windows", "topk", {{"windows", "topk_hard"}}},
        {"All-Hard", "windows", "topk", {{"windows", "all_hard"}}}},
    .differences = {
        "the paper gives no longest window, number of chosen windows, rate, batch size or number "
          "of epochs, so the defaults are ours",
        "it says neither how its epoch was chosen nor how many seeds it ran; here the epoch is "
          "chosen on validation, and each score is a mean over training seeds",
        "it names no average for its F1, so each corpus has its usual one here",
        "it lowercases the text and tokenises it with spaCy; here the text keeps its case",
        "its utterance encoder reads the whole history, and here the longest window",
        "its batches are of conversations, and here of utterances",
        "its Eq. 6 misprints the windows' weights; here they are the router's, as its text says",
        "with Topk-Hard the router gets no gradient, and so stays untrained",
        "its tables are pictures, so only the numbers in its prose are quoted"}};

const std::vector<Quoted> emotionic_comparison{
    {"COSMIC",        {65.28, none,  51.05, 58.48, 65.21, none,  38.11, none}},
    {"RGAT-ERC",      {65.22, none,  none,  54.31, 60.91, none,  34.42, none}},
    {"DialogXL",      {65.94, none,  none,  54.93, 62.41, none,  34.73, none}},
    {"DAG-ERC",       {68.03, none,  none,  59.33, 63.65, none,  39.02, none}},
    {"I-GCN",         {66.28, none,  none,  none,  65.74, none,  none,  none}},
    {"LR-GCN",        {68.30, 68.50, none,  none,  65.60, none,  none,  none}},
    {"CauAIN",        {67.61, none,  53.85, 58.21, 65.46, none,  none,  none}},
    {"GAR-Net",       {67.41, none,  45.81, 56.97, 62.11, none,  none,  none}},
    {"CoG-BART",      {66.18, 66.71, none,  56.29, 64.81, 65.95, 39.04, 42.58}},
    {"EmoCaps-Text",  {69.49, none,  none,  none,  63.51, none,  none,  none}},
    {"EmotionIC",     {69.61, 69.44, 54.19, 60.13, 66.32, 67.59, 40.25, 44.31}}};

const std::array<Dynamics, corpora.size()> emotionic_by_corpus{{
    {"IEMOCAP",     {1151, 77.12}, {410,  49.82}},
    {"DailyDialog", {454,  74.08}, {670,  73.60}},
    {"MELD",        {861,  72.59}, {1003, 61.07}},
    {"EmoryNLP",    {242,  47.04}, {497,  31.66}}}};

const std::vector<Dynamics> emotionic_by_emotion{
    {"Joy",      {330, 79.05}, {483, 80.54}},
    {"Anger",    {60,  63.27}, {34,  42.55}},
    {"Sadness",  {31,  55.81}, {46,  57.58}},
    {"Fear",     {5,   75.00}, {9,   18.18}},
    {"Surprise", {8,   62.50}, {86,  66.67}},
    {"Disgust",  {20,  57.14}, {12,  35.29}}};
// clang-format on

const Scores topk_over_cosmic{1.07, 2.74, none, 0.82};
const Scores topk_over_other_units{0.33, 0.72, 1.03, 0.85};

}  // namespace emosweep::published
