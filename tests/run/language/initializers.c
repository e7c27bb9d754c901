/* Initialisers and compound literals: designators, elided braces, and zeroes for the rest on every pass. */
// options: -Wno-missing-braces -Wno-missing-field-initializers -Wno-override-init
#include "../parts/compare.h"

typedef struct {
    int id;
    double weights[3];
    struct {
        char name[4];
        short rank;
    } owner;
} Item;

static unsigned long long digest(const Item *item) {
    unsigned long long hash = (unsigned)item->id;
    for (int k = 0; k < 3; k++) {
        MIX(hash, item->weights[k]);
        MIX(hash, item->owner.name[k + 1]);
    }
    return MIX(hash, item->owner.rank);
}

static unsigned long long aggregates(int i) {
    Item elided = {i, 1, 2, 3, "abcd", 4};
    Item designated = {.owner.rank = (short)i, .weights[1] = i, 7, .id = 1, .id = 2};
    Item several[] = {elided, [2] = {5}, {.owner = elided.owner}, [1].owner.name[2] = 'z'};
    unsigned long long hash = sizeof several + digest(&designated);
    for (int k = 0; k < 4; k++)
        MIX(hash, digest(&several[k]));
    return hash;
}

static unsigned long long arrays(int i) {
    int sparse[] = {[5] = i, 9, [1] = -i, [8 ... 10] = i + 1};
    long grid[3][2] = {{i}, 4, 5, [2][1] = 6};
    char text[9] = "ab\0c";
    float scalar = {(float)i};
    unsigned long long hash = sizeof sparse + (unsigned)scalar;
    for (int k = 0; k < 11; k++)
        MIX(hash, sparse[k] + grid[k % 3][k % 2] * text[k % 9]);
    return hash;
}

static int fresh_on_each_pass(int i) {
    int sum = 0;
    for (int pass = 0; pass < 3; pass++) {
        int counts[20] = {1};
        int *literal = (int[4]){[1] = 2};
        sum += ++counts[i % 20] + ++literal[i % 4];
    }
    return sum;
}

static unsigned long long compound_literals(int i) {
    Item item = {.id = i, .weights = {1, 2}};
    item = (Item){.id = (int)item.weights[1], .weights = {item.id, item.weights[0]}};
    int *scalar = &(int){i};
    ++*scalar;
    return digest(&item) + digest(&(Item){.owner = {"xy", (short)*scalar}}) + (unsigned[]){3, 5, 7}[i % 3];
}

int main(void) {
    CHECK_FUNCTION(aggregates);
    CHECK_FUNCTION(arrays);
    CHECK_FUNCTION(fresh_on_each_pass);
    CHECK_FUNCTION(compound_literals);
}
