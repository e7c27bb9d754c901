/* The C side of what translated Fortran calls; runtime/fortran/accc_abi_1.f90 is the rest, and says how it is used.
 * Objects that users keep depend on every line here: add to it, never change it. It needs accc_abi.h before it. */

/* What a number that is given to accc_f_number means. */
enum {
    ACCC_F_ASYNC,
    ACCC_F_WAIT,     /* One more queue to wait for. */
    ACCC_F_WAIT_ALL, /* The number is ignored. */
    ACCC_F_WAIT_DEVICE,
    ACCC_F_GANGS, /* And the two values after it, for the second and third dimension. */
    ACCC_F_WORKERS = ACCC_F_GANGS + 3,
    ACCC_F_VECTOR_LENGTH,
    ACCC_F_DEVICE_NUM,
    ACCC_F_DEFAULT_ASYNC
};

/* What accc_f_execute does with the directive. */
enum {
    ACCC_F_NOTHING, /* Ends host_data's calls of accc_f_use_device. */
    ACCC_F_DATA_BEGIN,
    ACCC_F_DATA_END,
    ACCC_F_ENTER_DATA,
    ACCC_F_EXIT_DATA,
    ACCC_F_UPDATE,
    ACCC_F_WAIT_DIRECTIVE,
    ACCC_F_INIT,
    ACCC_F_SHUTDOWN,
    ACCC_F_SET
};

/* These take the place of accc_f_execute. Fortran cannot name its unit, so it calls them through the C that holds it.
 */
void accc_fortran_compute(AcccUnit *, int /* region */, int /* where */);
void accc_fortran_declare(AcccUnit *);

/* A join is a directive too. Its items and arguments are given only if accc_fortran_may_join says 1. Then
 * accc_fortran_join calls `function` with an input per argument: its item if it has one, and else its address. That
 * returns what accc_fortran_compute_joined does, which adds the given items to those of its directive. */
int accc_fortran_may_join(AcccUnit *, int /* region */);
int accc_fortran_join(int (* /* function */)(void *const *));
int accc_fortran_compute_joined(AcccUnit *, int /* region */, const AcccDirective *, int /* argument_count */,
                                const AcccArgument *);
