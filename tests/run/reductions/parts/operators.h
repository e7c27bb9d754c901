/* One variable for each reduction operator, with data for which a wrong identity or a lost part changes the result. */
#ifndef ACCC_TESTS_RUN_OPERATORS_H
#define ACCC_TESTS_RUN_OPERATORS_H

#include "../../parts/compare.h"

#define DECLARE_ALL(Type, prefix)                                                              \
    Type prefix##sum = 3, prefix##product = 3, prefix##most = (Type)-120, prefix##least = 120, \
         prefix##common = (Type)~1, prefix##either = 1, prefix##parity = 5, prefix##all = 1, prefix##any = 0

#define REDUCE_ALL                                                                         \
    reduction(+ : sum) reduction(* : product) reduction(max : most) reduction(min : least) \
    reduction(& : common) reduction(| : either) reduction(^ : parity) reduction(&& : all) reduction(|| : any)

#define UPDATE_ALL(Type, prefix, i)                                       \
    do {                                                                  \
        Type low = (Type)(SAMPLE(i) - 60), high = (Type)(SAMPLE(i) + 60); \
        prefix##sum += (Type)SAMPLE(i);                                   \
        prefix##product *= (i) % 29 == 28 ? 2 : 1;                        \
        prefix##most = low > prefix##most ? low : prefix##most;           \
        if (high < prefix##least)                                         \
            prefix##least = high;                                         \
        prefix##common &= (Type) ~((i) % 41 == 40 ? 2 << (i) % 5 : 0);    \
        prefix##either |= (Type)((i) % 43 == 42 ? 2 << (i) % 5 : 0);      \
        prefix##parity ^= (Type)((i) * 2654435761U);                      \
        prefix##all = prefix##all && high;                                \
        prefix##any = prefix##any || (i) == 77;                           \
    } while (0)

/* Compares the unprefixed variables with a serial loop over `count` iterations. */
#define CHECK_ALL(Type, count)                \
    do {                                      \
        DECLARE_ALL(Type, serial_);           \
        EACH(n, count)                        \
            UPDATE_ALL(Type, serial_, n);     \
        CHECK_EQUAL(serial_sum, sum);         \
        CHECK_EQUAL(serial_product, product); \
        CHECK_EQUAL(serial_most, most);       \
        CHECK_EQUAL(serial_least, least);     \
        CHECK_EQUAL(serial_common, common);   \
        CHECK_EQUAL(serial_either, either);   \
        CHECK_EQUAL(serial_parity, parity);   \
        CHECK_EQUAL(serial_all, all);         \
        CHECK_EQUAL(serial_any, any);         \
    } while (0)

/* One loop, under a directive that is given up to its reduction clauses. */
#define CHECK_OPERATORS(Type, count, ...) \
    do {                                  \
        DECLARE_ALL(Type, );              \
        ACC(__VA_ARGS__ REDUCE_ALL)       \
        for (int i = 0; i < (count); i++) \
            UPDATE_ALL(Type, , i);        \
        CHECK_ALL(Type, count);           \
    } while (0)

#endif
