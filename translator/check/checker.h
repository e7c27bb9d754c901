/* What the parts of insert_checks share. The calls that they insert are those of accc_check_abi.h. */
#ifndef ACCC_TRANSLATOR_CHECK_CHECKER_H
#define ACCC_TRANSLATOR_CHECK_CHECKER_H

#include "translator/analysis/usage.h"
#include "translator/translation.h"

enum { NO_ARGUMENT = -1, NO_NEST = 0, ANY_NEST = -1 };

/* What is known of a parallel loop and those inside it. */
typedef struct Nest {
    int number;
    Map reductions;     /* IrVar to the operator with which a loop only accumulates into it. */
    Map must_not_carry; /* Has each variable that ACCC_SITE_MUST_NOT_CARRY is for. */
} Nest;

typedef struct RepeatedUpdate RepeatedUpdate;

/* For one kernel or routine. */
typedef struct Checker {
    Arena *arena;
    IrFunction *function;
    Map watched;             /* Has the private variables whose accesses are checked. */
    Map nests;               /* Each parallel loop to the Nest that it is a part of. */
    Map repeated_updates;    /* A statement to its RepeatedUpdate. */
    Map last_values;         /* Has each assignment that keeps a temporary of a gang loop for later code. */
    Nest nest;               /* The one at hand. */
    const IrLoop *gang_loop; /* The innermost around the statement at hand, or NULL. */
    const IrStmt *statement; /* The one at hand, as it was. */
    bool is_combining;       /* It is a part of an atomic update, or adds to a reduction. */
    LIST(int) written_arguments;
} Checker;

/* sites.c. A site's `text` and `variable` are those of the place, which may be NULL. */
IrSite *new_site(const Checker *checker, IrBuilder b, const IrExpr *place);
/* Adds it to the module. Returns its address. */
IrExpr *add_site(IrBuilder b, IrSite *site);
/* The variable that a place is part of, or the pointer variable that it is reached from without a load; or NULL. */
IrVar *origin_of(const IrExpr *place);
/* As a clause in the module's language has it, or NULL for NO_OPERATION. */
const char *reduction_spelling(const IrModule *module, int operation);
/* Fills in `nests`, while the code is as it was. */
void survey_nests(Checker *checker, const IrModule *module);

/* accesses.c */
IrExpr *checked_value(Checker *checker, IrBuilder b, IrExpr *value);
/* Each appends the checks that the statement needs before it, and changes the statement. */
void check_assignment(Checker *checker, IrBuilder b, IrStmt *assignment);
void check_atomic_access(Checker *checker, IrBuilder b, IrStmt *atomic);
void check_reduction(Checker *checker, IrBuilder b, const IrReduction *reduction, bool is_over_gangs);

/* private_variables.c */
/* Whether the loop may change a variable of the kernel that is declared outside it. */
bool may_be_changed(const Usage *kernel, const Usage *loop, const IrVar *variable);
void choose_watched_variables(Checker *checker);
/* Fills in `last_values`, while the code is as it was. */
void find_last_values(Checker *checker);
/* Each appends what tells the runtime of watched variables: the accumulators of the kernel's own reductions, and those
 * that the builder's block declares. */
void announce_accumulators(const Checker *checker, IrBuilder b);
void announce_watched_variables(const Checker *checker, IrBuilder b);

/* repeated_updates.c. The first fills in `repeated_updates`, while the code is as it was. The second appends one of
 * those statements, and a report if it changes its target. */
void find_repeated_updates(Checker *checker, const IrModule *module);
void append_repeated_update(const Checker *checker, IrBuilder b, IrStmt *statement, const RepeatedUpdate *update);

#endif
