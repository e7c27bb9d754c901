/* The outline of a file's host code, in one shape for both languages: where it starts regions, where it may compute for
 * long, and where it could tell whether the device has finished. Only a front end knows enough to draw it: Fortran's
 * host statements are not in the tree, and neither are C's other pragmas. */
#ifndef ACCC_XCODEML_HOST_FLOW_H
#define ACCC_XCODEML_HOST_FLOW_H

#include "xcodeml/support/diagnostics.h"

typedef enum FlowKind {
    FLOW_PLAIN,    /* It has no steps. */
    FLOW_REGION,   /* A compute construct. */
    FLOW_RETURN,   /* Only in a language that cannot attach code to the end of a scope. */
    FLOW_SEQUENCE, /* Its steps run in turn. */
    FLOW_CHOICE,   /* One of its steps runs, or none, and perhaps not to its end. */
    FLOW_LOOP,     /* The same, any number of times. */
} FlowKind;

/* What can be inserted at a step's `begin`. */
typedef enum FlowPlace {
    FLOW_NO_PLACE,
    FLOW_AMONG_STATEMENTS,
    FLOW_AMONG_DECLARATIONS,
    FLOW_AS_BODY, /* Statements, if braces go around them and the step. */
} FlowPlace;

/* A statement. What it does is that of its own expressions, and not of the steps in it. */
typedef struct FlowStep {
    FlowKind kind;
    Location loc;
    FlowPlace place;
    size_t begin, end;
    const char *condition; /* It stands in a one-line if, so what is inserted needs this test too; or NULL. */
    const char *observer;  /* What in it could tell, worded for -Minfo; or NULL. A goto counts. */
    bool computes;         /* It may take long. */
    int launches;          /* Regions that it starts. 2 stands for any number. */
    LIST(int) calls;       /* Indices of the file's functions. */
    LIST(struct FlowStep *) steps;
} FlowStep;

/* Where lines may be inserted in the text of a Fortran program unit. */
typedef struct InsertionPoints {
    size_t header_end;       /* After its first statement: the place of a use statement. */
    size_t executable_begin; /* Before its first executable statement. */
    size_t body_end;         /* Before `contains` or its end statement. */
} InsertionPoints;

/* The body is a sequence with the function's `loc`. Nothing can be inserted in it unless it has a place. */
typedef struct FlowFunction {
    const char *name;
    FlowStep *body;
    InsertionPoints points; /* In Fortran. */
} FlowFunction;

typedef LIST(FlowFunction *) FlowFunctionList;

#endif
