/* Reads the JSON that the last `bench` with QUICK wrote. What is missing fails the test. */
#ifndef RG_TESTS_TIMING_SAVED_FIGURES_H
#define RG_TESTS_TIMING_SAVED_FIGURES_H

#include "support/support.h"

#include <jansson.h>

#define QUICK "--seconds", "0.002", "--json", "out/figures.json"

json_t *rows(const char *list);
json_t *field(const char *list, size_t row, const char *key);
double number(const char *list, size_t row, const char *key);
double inner(const char *list, size_t row, const char *key, const char *part);
const char *text(const char *list, size_t row, const char *key);

#endif
