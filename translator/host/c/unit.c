/* What a translated file starts and ends with: the ABI, and the constructor that registers the file. */
#include "translator/acc/access.h"
#include "translator/acc/c_words.h"
#include "translator/acc/reach.h"
#include "translator/host/c/rewriter.h"

#include <string.h>
#include <strings.h>

/* The earliest that programs may use, so that their own constructors can run regions. */
enum { CONSTRUCTOR_PRIORITY = 101 };

static bool names_member(Word word) {
    static const char *const keywords[] = {"__extension__", "char",   "const",   "double",   "enum", "int",
                                           "long",          "struct", "typedef", "unsigned", "void"};
    for (int i = 0; i < COUNT_OF(keywords); i++)
        if (word_is(word, keywords[i]))
            return false;
    return word_is_name(word) && strncasecmp(word.text, "accc", 4) != 0;
}

/* Members get a prefix because a -Dsize=100 on Clang's command line comes before any text of ours. */
static void write_abi(Buffer *out, const char *abi) {
    int depth = 0;
    Word word;
    for (const char *end = abi + strlen(abi), *previous_end = abi; next_word(&abi, end, &word); previous_end = abi) {
        buffer_printf(out, "%s%s%.*s", word.text > previous_end ? " " : "", names_member(word) ? "accc_" : "",
                      (int)word.length, word.text);
        depth += word_is(word, "{") - word_is(word, "}");
        if (depth == 0 && word_is(word, ";"))
            buffer_putc(out, '\n');
    }
}

/* The unit hides behind a function because an OpenMP default(none) around a directive would refuse a variable. */
void write_unit_holder(Rewriter *rewriter) {
    write_line(rewriter, "static AcccUnit *__accc_unit(void) { static AcccUnit __accc_this; return &__accc_this; }");
}

void write_prologue(Rewriter *rewriter, const char *abi) {
    write_line(rewriter, "#pragma pack(push, 16)"); /* Against -fpack-struct. */
    write_abi(&rewriter->code, abi);
    write_line(rewriter, "#pragma pack(pop)");
    write_unit_holder(rewriter);
    write_line(rewriter, "static __inline__ void __accc_end(void *__accc_parts) { accc_data_end(__accc_parts); }");
    declare_join_functions(rewriter);
    size_t start = splice_start(&rewriter->splice);
    splice_edit(&rewriter->splice, EDIT_HEADER, start, start, take_code(rewriter));
}

/* C cannot name a Fortran variable, nor one from another file that was declared only inside some function. The link
 * name of a member of a common block ends in +OFFSET. */
const char *global_address(Rewriter *rewriter, const Symbol *variable) {
    Arena *arena = rewriter->arena;
    if (rewriter->acc->unit->language == LANGUAGE_C &&
        (variable->is_defined || variable->storage == STORAGE_STATIC || variable->is_thread_local))
        return arena_format(arena, "(void *)&%s", variable->name);
    const char *link_name = variable->assembler_name ? variable->assembler_name : variable->name;
    size_t length = strcspn(link_name, "+");
    int number = rewriter->link_name_count++;
    write_line(rewriter, "extern char __accc_global_%d[] __asm__(%s);", number,
               c_string(rewriter, arena_copy(arena, link_name, length)));
    return arena_format(arena, "__accc_global_%d%s", number, link_name + length);
}

/* A descriptor's bounds are the host's business, so it is never copied back. */
static void write_global(Rewriter *rewriter, const Symbol *variable, int index) {
    const Type *type = variable->type;
    const char *address = global_address(rewriter, variable);
    bool is_never_written = type_is_const(type) || (type->kind == TYPE_RECORD && type->record->is_descriptor);
    write_line(rewriter, "__accc_globals[%d] = (AcccGlobal){%s, %s, %s, %lld, %s, %d};", index,
               c_string(rewriter, acc_global_key(rewriter->acc->unit, variable)),
               c_string(rewriter, symbol_title(variable)), address,
               (long long)(type_size(type) < 0 ? 0 : type_size(type)), is_never_written ? "ACCC_NEVER_WRITTEN" : "0",
               holds_address(type));
}

static void write_registration(Rewriter *rewriter) {
    const AccUnit *acc = rewriter->acc;
    if (acc->regions.count)
        write_line(rewriter, "extern const struct AcccModule %s;", acc_module_symbol(acc));
    if (acc->globals.count)
        write_line(rewriter, "static AcccGlobal __accc_globals[%d];", acc->globals.count);
    LIST_FOR (variable, acc->globals)
        write_global(rewriter, variable, variable_index);
    write_line(rewriter, "*__accc_unit() = (AcccUnit){ACCC_ABI_VERSION, %s, %s%s, %d, %s, 0};",
               c_string(rewriter, acc->unit->path), acc->regions.count ? "&" : "0",
               acc->regions.count ? acc_module_symbol(acc) : "", acc->globals.count,
               acc->globals.count ? "__accc_globals" : "0");
    write_line(rewriter, "accc_register_unit(__accc_unit());");
}

static void write_file_scope_declares(Rewriter *rewriter) {
    LIST_FOR (construct, rewriter->acc->outline->constructs) {
        rewriter->plan = &rewriter->plans[construct->index];
        if (construct->function || rewriter->plan->items.count == 0)
            continue;
        write_line(rewriter, "{");
        declare_directive(rewriter, "");
        write_declare_call(rewriter);
        write_line(rewriter, "}");
    }
}

static void mention_if_static(Rewriter *rewriter, const Symbol *function) {
    if (function && function->storage == STORAGE_STATIC && function->definition)
        write_line(rewriter, "(void)%s;", function->name);
}

/* The host compiler would call these unused. */
static void mention_device_only_functions(Rewriter *rewriter) {
    LIST_FOR (routine, rewriter->acc->routines) {
        if (routine->is_nohost)
            mention_if_static(rewriter, routine->symbol);
        LIST_FOR (clause, routine->directive->directive->clauses)
            if (clause->kind == CLAUSE_BIND)
                mention_if_static(rewriter, bind_target(rewriter->acc, clause->operands.items[0]));
    }
}

void write_constructors(Rewriter *rewriter, void (*write_rest)(Rewriter *rewriter)) {
    write_line(rewriter, "__attribute__((__constructor__(%d))) static void __accc_load(void) {", CONSTRUCTOR_PRIORITY);
    write_registration(rewriter);
    write_rest(rewriter);
    write_line(rewriter, "}");
    write_line(rewriter, "__attribute__((__destructor__(%d))) static void __accc_unload(void) {", CONSTRUCTOR_PRIORITY);
    write_line(rewriter, "accc_unregister_unit(__accc_unit());");
    write_line(rewriter, "}");
}

static void write_rest_of_constructor(Rewriter *rewriter) {
    write_file_scope_declares(rewriter);
    mention_device_only_functions(rewriter);
}

void write_epilogue(Rewriter *rewriter) {
    define_join_functions(rewriter);
    write_constructors(rewriter, write_rest_of_constructor);
    size_t end = rewriter->acc->unit->text_length;
    splice_edit(&rewriter->splice, EDIT_CODE, end, end, take_code(rewriter));
}
