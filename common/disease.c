#include "common/disease.h"

const Disease usual_disease = {.params = {12, 0.2F, 20, 0}};

// clang-format off
const ParamInfo disease_info[DISEASE_PARAMS] = {
    {{"range", "Range", "How near a sick animal another must be to catch it."},
     "px", 1, MAX_DISEASE_RANGE, 1},
    {{"transmission", "Transmission", "The chance of catching it in each second near one sick animal."},
     "", 0, 1, 0.01F},
    {{"duration", "Duration", "How long an animal is sick. After that it is immune, or dead."},
     "s", 1, MAX_DISEASE_SECONDS, 1},
    {{"lethality", "Lethality", "The chance that a sick animal dies at the end."},
     "", 0, 1, 0.01F},
};

static const Word health_info[HEALTH_COUNT] = {
    {"well", "Well", "It has not had the disease, and can catch it."},
    {"sick", "Sick", "It has the disease, and can pass it on."},
    {"immune", "Immune", "It has got better or been vaccinated, and cannot catch it."},
};
// clang-format on

const Vocabulary disease_words = VOCABULARY("DiseaseParam", disease_info);
const Vocabulary health_words = VOCABULARY("Health", health_info);
