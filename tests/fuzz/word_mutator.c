/* Changed bytes seldom get past a parser. So most mutations put one word, one parenthesised group or one line of the
 * input in the place of another, which keeps the syntax and breaks the meaning. */
#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

typedef enum Piece { WORD, GROUP, LINE } Piece;

typedef struct Span {
    size_t begin, end;
} Span;

static bool is_in_word(uint8_t byte) {
    return isalnum(byte) || byte == '_';
}

static bool starts_piece(const uint8_t *data, size_t at, Piece piece) {
    if (piece == WORD)
        return is_in_word(data[at]) && (at == 0 || !is_in_word(data[at - 1]));
    return piece == GROUP ? data[at] == '(' : at == 0 || data[at - 1] == '\n';
}

/* Empty if none follows the place that is drawn. */
static Span draw(const uint8_t *data, size_t size, Piece piece, unsigned *seed) {
    size_t begin = (size_t)rand_r(seed) % size;
    while (begin < size && !starts_piece(data, begin, piece))
        begin++;
    size_t end = begin;
    for (int depth = 0; end < size && (piece != WORD || is_in_word(data[end]));) {
        uint8_t byte = data[end++];
        depth += (byte == '(') - (byte == ')');
        if ((piece == GROUP && depth == 0) || (piece == LINE && byte == '\n'))
            break;
    }
    return (Span){begin, end};
}

static size_t replace(uint8_t *data, size_t size, size_t most, Span old, Span model) {
    size_t length = model.end - model.begin, result = size - (old.end - old.begin) + length;
    uint8_t *copy = result <= most ? malloc(length + 1) : NULL;
    if (!copy)
        return size;
    memcpy(copy, data + model.begin, length);
    memmove(data + old.begin + length, data + old.end, size - old.end);
    memcpy(data + old.begin, copy, length);
    free(copy);
    return result;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    enum { BYTES, REPLACE_WORD, REPLACE_ANOTHER_WORD, REPLACE_GROUP, INSERT, DELETE, CHOICES };
    int choice = rand_r(&seed) % CHOICES;
    if (!size || choice == BYTES)
        return LLVMFuzzerMutate(data, size, most);
    Piece piece = choice < REPLACE_GROUP ? WORD : choice == REPLACE_GROUP || rand_r(&seed) % 2 ? GROUP : LINE;
    Span old = draw(data, size, piece, &seed), model = draw(data, size, piece, &seed);
    if (choice == INSERT)
        old.end = old.begin;
    if (choice == DELETE)
        model.end = model.begin;
    return replace(data, size, most, old, model);
}
