#include "backends/pezy/hooks/local_casts.h"

#include "backends/common/lexemes.h"

#include <string.h>

/* A word of the user's, and what is inserted around it. */
typedef struct Piece {
    Lexeme word;
    const char *before, *after;
} Piece;

typedef LIST(Piece) PieceList;

/* A line marker for a system header has the flag 3 after the file's name. */
static bool is_system_after(const char *gap, const char *end, bool is_system) {
    for (const char *marker = gap; (marker = memmem(marker, (size_t)(end - marker), "\n# ", 3)); marker++) {
        size_t length = strcspn(marker + 1, "\n") + 1;
        const char *quote = memrchr(marker, '"', length);
        is_system = quote && memchr(quote, '3', length - (size_t)(quote - marker));
    }
    return is_system;
}

/* Ends in an empty piece. Macros of system headers expand to balanced brackets, so leaving them out does no harm. */
static PieceList read_pieces(Arena *arena, const char *text) {
    PieceList pieces = {0};
    bool is_system = false;
    for (Lexeme word = {.length = 1}; word.length;) {
        const char *gap = text;
        word = lexeme_read(&text);
        is_system = is_system_after(gap, word.text, is_system);
        if (!is_system || !word.length)
            LIST_PUSH(arena, pieces, ((Piece){word, "", ""}));
    }
    return pieces;
}

/* The piece that closes the bracket at `open`, or the empty one. */
static Piece *closing(Piece *open, const char *close) {
    int depth = 0;
    for (Piece *piece = open;; piece++) {
        depth += (piece->word.text[0] == open->word.text[0]) - lexeme_is(&piece->word, close);
        if (!depth || !piece->word.length)
            return piece;
    }
}

/* Programs pass small numbers around as `void *`, and could not follow one. */
static bool ends_pointer_type(const Piece *close) {
    return close->word.length && lexeme_is(&close[-1].word, "*") &&
           !lexeme_is_any(&close[-2].word, " void operator ( ");
}

/* Parentheses that end in a star hold a type, but it may be that of a parameter, or the operand of sizeof. */
static bool is_between_operator_and_operand(const Piece *open, const Piece *close) {
    const Lexeme *previous = &open[-1].word, *next = &close[1].word;
    if (lexeme_is_name(previous) && !lexeme_is_any(previous, " return else do "))
        return false;
    if (lexeme_is_any(next, " 0 nullptr const volatile noexcept throw override final mutable __attribute__ __asm__ "))
        return false;
    return lexeme_is(next, "(") || lexeme_is_name(next) || lexeme_is_number(next);
}

static void mark_plain_cast(Arena *arena, Piece *open) {
    Piece *close = closing(open, ")");
    if (!ends_pointer_type(close) || !is_between_operator_and_operand(open, close))
        return;
    const char *type = open->word.text + 1;
    close->after = arena_format(arena, "(AcccPzCast<%.*s>)", (int)(close->word.text - type), type);
}

static void mark_named_cast(Piece *keyword) {
    Piece *end_of_type = closing(keyword + 1, ">");
    if (!ends_pointer_type(end_of_type) || !lexeme_is(&end_of_type[1].word, "("))
        return;
    keyword->before = "accc_pz_on_host(";
    closing(end_of_type + 1, ")")->after = ")";
}

void append_with_local_casts(Buffer *out, const char *preprocessed) {
    PieceList pieces = read_pieces(out->arena, preprocessed);
    for (Piece *piece = pieces.items + 1; piece < pieces.items + pieces.count - 1; piece++) {
        if (lexeme_is(&piece->word, "("))
            mark_plain_cast(out->arena, piece);
        else if (lexeme_is(&piece->word, "reinterpret_cast"))
            mark_named_cast(piece);
    }
    const char *copied = preprocessed;
    LIST_FOR (piece, pieces) {
        buffer_append(out, copied, (size_t)(piece.word.text - copied));
        buffer_printf(out, "%s%.*s%s", piece.before, (int)piece.word.length, piece.word.text, piece.after);
        copied = piece.word.text + piece.word.length;
    }
}
