/* One simulated MN-Core, for the tests to drive through assembly text. Any failure ends the test. */
#ifndef ACCC_TESTS_MNCORE_SIMULATOR_MACHINE_H
#define ACCC_TESTS_MNCORE_SIMULATOR_MACHINE_H

#include "check.h"
#include "simulators/mncore/mncore.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define PRINTF(position) __attribute__((format(printf, position, position + 1)))

__extension__ typedef __int128 Int128;

/* Replaces the machine by a new one, in flat mode. */
Mncore *start(int generation);

/* The lines are followed by enough idle steps to end every hazard. */
void run(const char *format, ...) PRINTF(1);

/* `d set` and `d getd` of the operand that the format gives. `get` returns the long words of each selected memory after
 * those of the one before, until the next call. */
void put(const uint64_t *values, int count, const char *format, ...) PRINTF(3);
const uint64_t *get(int count, const char *format, ...) PRINTF(2);
uint64_t get_one(const char *format, ...) PRINTF(1);

/* Gives each of the first `pes` PEs its `count` values, from address 0 of a memory such as "$lm". */
void put_in_pes(const uint64_t *values, int count, int pes, const char *memory);

/* A failure names the lines that ran last. */
#define CHECK_BITS(want, got) check_bits((want), (got), __FILE__, __LINE__)
void check_bits(uint64_t want, uint64_t got, const char *file, int line);

uint64_t random_bits(void);
int random_below(int limit);

/* The machine's numbers, by their width. */
int fraction_bits(int bits);
int exponent_bias(int bits);
uint64_t ones(int bits);
uint64_t element(uint64_t long_word, int index, int bits);

/* `significand` is signed, and 0 for a zero. An infinity has that of a finite number. */
typedef struct Number {
    Int128 significand;
    int scale;
    bool infinite;
} Number;

Number decode(uint64_t number, int bits);
uint64_t encode(Number number, int bits);
long double value_of(uint64_t number, int bits);
uint64_t number_of(double value, int bits);

/* To nearest, and to even on a tie. */
Int128 divided_by_power_of_two(Int128 value, int power);

/* With an exponent within `spread` of that of 1, and often with a fraction that invites ties and carries. */
uint64_t random_number(int bits, int spread);
/* Any exponent, and often one at an end of the range. */
uint64_t wild_number(int bits);

#endif
