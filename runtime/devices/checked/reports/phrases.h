/* The words that the reports of all kinds of mistake share. */
#ifndef ACCC_RUNTIME_DEVICES_CHECKED_REPORTS_PHRASES_H
#define ACCC_RUNTIME_DEVICES_CHECKED_REPORTS_PHRASES_H

#include "runtime/devices/checked/reports/reports.h"

#include <stdio.h>

typedef struct Phrase {
    char text[3 * ELEMENT_TEXT_SIZE];
} Phrase;

#define PHRASE(phrase, ...) snprintf((phrase).text, sizeof(phrase).text, __VA_ARGS__)

/* What an access is to, and where its addresses lie in that. */
typedef struct Subject {
    Shape shape;
    uintptr_t shift;
} Subject;

Subject subject_of(const Access *access);
/* Whether it is to be printed. */
bool is_news(const Access *access, Mistake mistake);
bool is_in_fortran(const Site *site);

const char *verb_for(bool reads, bool writes);
/* Such as: reads 'a[7]' (as 'p[i + 1]') */
Phrase deed_of(const Access *access, uintptr_t address);
ElementText element_of(const Copy *copy, uintptr_t device);
const char *clause_name(const Copy *copy);
/* Says where it was mapped, and then `rest`. */
void note_mapping(const Copy *copy, const char *rest);

#endif
