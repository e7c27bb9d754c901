/* What the C front end tells C's XcalableMP writer, behind the `source` pointers of the outline. The writer edits the
 * program word by word, after macros are expanded. In C the span of an XmpText counts the file's words. */
#ifndef ACCC_XCODEML_XMP_C_OUTLINE_H
#define ACCC_XCODEML_XMP_C_OUTLINE_H

#include "xcodeml/xmp_outline.h"

/* A token. A row of them starts and ends with an empty one. */
typedef struct CWord {
    const char *text;
    Location loc;
    XmpSpan span; /* The words that one macro call made share its bytes. */
    bool follows_space, is_name;
    const char *replacement; /* Set by the writer. */
} CWord;

typedef struct CPhrase {
    CWord *first, *end;
} CPhrase;

/* Of an XmpVariable. */
typedef struct CDeclaration {
    const Symbol *symbol; /* NULL for a member, or an element of an array of pointers. */
    const Type *type;     /* As it was written. */
    LIST(CWord *) names;  /* In each of its declarations. */
    bool has_xmp_malloc;
} CDeclaration;

typedef struct COpenAcc {
    const Node *node;
    CPhrase words; /* What follows `acc`. */
} COpenAcc;

/* The name of an aligned array in an expression. */
typedef struct CReference {
    XmpVariable *variable;
    CWord *name;
    const XmpPlace *place;   /* The innermost one whose statement it is in, or NULL. */
    const COpenAcc *openacc; /* The directive that it is in, or NULL. */
} CReference;

/* xmp_desc_of(name) */
typedef struct CDescriptor {
    CPhrase words;
    const XmpScope *scope;
    XmpVariable *variable; /* NULL unless it names an aligned array. */
} CDescriptor;

/* Of an XmpPlace that has a statement. */
typedef struct CStatement {
    const Node *node;
    const Node *region; /* The compute construct that it is in, or NULL. */
    CPhrase words;
    CWord *assignment_operator;
} CStatement;

/* The source of an XmpAccess is its CPhrase. */
typedef struct COutline {
    CPhrase words;
    LIST(CReference) references;
    LIST(CDescriptor) descriptors;
    LIST(COpenAcc *) openacc;
} COutline;

#endif
