/* Between the translation, which knows no language, and the writer of each language.
 *
 * A writer is in charge. It declares the handles of the objects, rewrites the declarations of aligned arrays and the
 * references to them, and calls the functions at the end of this file, which write statements through its hooks. The
 * translation itself spells only names, digits, parentheses and + - * / < <= > >=. */
#ifndef ACCC_TRANSLATOR_XMP_WRITER_H
#define ACCC_TRANSLATOR_XMP_WRITER_H

#include "translator/xmp/objects.h"

typedef enum XmpArgumentKind {
    XMP_ARGUMENT_END,
    XMP_ARGUMENT_WORD,   /* `text` is an integer expression of any kind. */
    XMP_ARGUMENT_WORDS,  /* So is each of `words`. With none, it is a null pointer. */
    XMP_ARGUMENT_ARRAY,  /* `text` is a temporary of words, which the call may change. */
    XMP_ARGUMENT_OBJECT, /* `text` is a handle, or NULL for none. */
    XMP_ARGUMENT_STRING, /* `text` is its value. */
    XMP_ARGUMENT_DATA,   /* The address of `data`, which is contiguous if it has subscripts. */
} XmpArgumentKind;

typedef struct XmpArgument {
    XmpArgumentKind kind;
    const char *text;
    StringList words;
    const XmpReference *data;
    bool is_kept; /* The runtime keeps the address after the call, or looks it up on the device. */
} XmpArgument;

typedef enum XmpOperator { XMP_MAX, XMP_MIN, XMP_MODULO, XMP_AND, XMP_OR } XmpOperator;

/* The iterations that this node runs. */
typedef struct XmpRange {
    const char *first, *last; /* Words. */
    const char *step;         /* With its sign; NULL if the loop keeps its own. */
} XmpRange;

/* A dimension of `on` whose subscript is some index plus `offset`. Ranges along it are in terms of that index. */
typedef struct XmpDimension {
    const XmpReference *on;
    int number;
    const char *offset;
} XmpDimension;

typedef struct XmpCounter {
    const char *name; /* A temporary word. */
    XmpRange range;   /* It has a step, of either sign. */
} XmpCounter;

/* An array assignment as a nest of loops. */
typedef struct XmpSweep {
    LIST(XmpCounter) counters; /* The innermost first. */
    const char *condition;     /* Under which an iteration runs, or NULL. */
    /* Where one iteration may read what another stores, the right side must be read before anything is stored. That is
     * so with `may_overlap`, if one of the `aliases` is the left side under another name, and if the right side names
     * the left side's variable outside those operands, as in b / b(1). */
    bool may_overlap;
    LIST(const XmpVariable *) aliases;
    int own_operand_count;
} XmpSweep;

typedef struct XmpWriter XmpWriter;

typedef struct XmpLanguage {
    /* Expressions. */
    const char *(*handle)(XmpWriter *, const XmpObject *);
    const char *(*text_of)(XmpWriter *, const XmpText *);
    const char *(*as_word)(XmpWriter *, const char *integer);
    const char *(*element)(XmpWriter *, const char *temporary, int index); /* From 0. */
    /* Of words, or of conditions. MODULO is given nothing negative. The result needs no parentheses. */
    const char *(*apply)(XmpWriter *, XmpOperator, const char *left, const char *right);
    const char *(*count_of)(XmpWriter *, const XmpReference *data); /* Of an aligned array, this node's elements. */

    /* A variable that lasts to the end of the directive's code: a word, or with a count an array of them. */
    const char *(*new_words)(XmpWriter *, int count);
    const char *(*new_handle)(XmpWriter *);
    /* A name for what a function of xmp.h without arguments returns. It lasts as long, from keep_result on. */
    const char *(*name_integer)(XmpWriter *);

    /* Statements. `result` may be NULL. The arguments end with XMP_ARGUMENT_END. */
    void (*call)(XmpWriter *, const char *result, const char *function, const XmpArgument *arguments);
    void (*assign)(XmpWriter *, const char *variable, const char *word);
    void (*keep_result)(XmpWriter *, const char *integer, const char *function);
    void (*open_if)(XmpWriter *, const char *condition);
    void (*close_if)(XmpWriter *);
    void (*open_while)(XmpWriter *, const char *condition);
    void (*close_while)(XmpWriter *);
    /* OpenACC's construct, with these clauses, around the place's own text. */
    void (*open_kernels)(XmpWriter *, const char *clauses);
    void (*close_kernels)(XmpWriter *);
    /* Calls a function of no arguments when the open if is left: at close_if, or by a jump. */
    void (*defer)(XmpWriter *, const char *function);
    /* Tells the runtime where an aligned array is now, if that can have changed. */
    void (*bind)(XmpWriter *, const XmpObject *array);

    /* Edits. Each place gets put_before, then the places in it get theirs, and then it gets put_after. These two take
     * the statements written so far to the ends of its `whole`. The first also removes the directive. */
    void (*put_before)(XmpWriter *, const XmpPlace *);
    void (*put_after)(XmpWriter *, const XmpPlace *);
    void (*remove_statement)(XmpWriter *, const XmpPlace *);
    void (*set_range)(XmpWriter *, const XmpLoop *, const XmpRange *);
    /* May be NULL. Does what set_range does, and returns true, if it can make the loop visit only this node's indices.
     */
    bool (*follow_cycles)(XmpWriter *, const XmpPlace *, const XmpLoop *, XmpDimension, const XmpRange *);
    void (*skip_unless)(XmpWriter *, const XmpLoop *, const char *condition); /* At most once for a loop. */
    /* Writes the assignment as statements, with each access's `element`. */
    void (*sweep)(XmpWriter *, const XmpPlace *, const XmpSweep *);
} XmpLanguage;

typedef struct XmpKeptNumber {
    const XmpPlace *loop;
    const char *function, *variable;
} XmpKeptNumber;

/* The first member of a language's own state. */
struct XmpWriter {
    const XmpLanguage *language;
    const XmpUnit *xmp;
    Arena *arena;
    Diagnostics *diagnostics;
    LIST(XmpKeptNumber) kept_numbers;
};

#define XMP_WORD(expression) ((XmpArgument){.kind = XMP_ARGUMENT_WORD, .text = (expression)})
#define XMP_WORDS(list) ((XmpArgument){.kind = XMP_ARGUMENT_WORDS, .words = (list)})
#define XMP_ARRAY(temporary) ((XmpArgument){.kind = XMP_ARGUMENT_ARRAY, .text = (temporary)})
#define XMP_OBJECT(handle) ((XmpArgument){.kind = XMP_ARGUMENT_OBJECT, .text = (handle)})
#define XMP_STRING(value) ((XmpArgument){.kind = XMP_ARGUMENT_STRING, .text = (value)})
#define XMP_DATA(reference, kept) ((XmpArgument){.kind = XMP_ARGUMENT_DATA, .data = (reference), .is_kept = (kept)})
#define XMP_NO_ARGUMENTS ((XmpArgument){.kind = XMP_ARGUMENT_END})
#define XMP_CALL(writer, result, function, ...) \
    (writer)->language->call((writer), (result), (function), (XmpArgument[]){__VA_ARGS__, {0}})

/* Names the line that the calls after it belong to. */
void xmp_write_location(XmpWriter *writer, Location loc);

/* Sets the object's handle, from all the directives that describe it. An array then has no shape or storage yet. */
void xmp_write_creation(XmpWriter *writer, const XmpObject *object);

/* Gives an array its global bounds, lower and upper for each dimension. Returns a temporary with its layout words. */
const char *xmp_write_shape(XmpWriter *writer, const XmpObject *array, StringList bounds);

/* The local index along a cyclic dimension, from a global index and that dimension's layout words. */
const char *xmp_cyclic_index(XmpWriter *writer, const XmpAxis *axis, const char *index, const char *shift,
                             const char *period, const char *width);

/* What replaces a call of one of these functions in the statement of `inside`, or NULL if the call stays. `inside` may
 * be NULL. */
extern const char *const xmp_numbering_functions[3];
const char *xmp_kept_number(XmpWriter *writer, const XmpPlace *inside, const char *function);

/* Translates every directive that is not declarative. */
void xmp_write_statements(XmpWriter *writer);

#endif
