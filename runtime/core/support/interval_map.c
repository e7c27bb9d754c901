#include "runtime/core/support/interval_map.h"

#include <stdbool.h>

enum { LOWER, HIGHER };

static int side_for(const Interval *interval, const Interval *parent) {
    if (interval->start != parent->start)
        return interval->start > parent->start;
    if (interval->end != parent->end)
        return interval->end > parent->end;
    return (uintptr_t)interval > (uintptr_t)parent;
}

static int height_of(const Interval *tree) {
    return tree ? tree->height : 0;
}

static Interval *update_height(Interval *tree) {
    int lower = height_of(tree->children[LOWER]), higher = height_of(tree->children[HIGHER]);
    tree->height = 1 + (lower > higher ? lower : higher);
    return tree;
}

static Interval *lift_child(Interval *tree, int side) {
    Interval *child = tree->children[side];
    tree->children[side] = child->children[!side];
    child->children[!side] = update_height(tree);
    return update_height(child);
}

static Interval *rebalance(Interval *tree) {
    int tall = height_of(tree->children[HIGHER]) > height_of(tree->children[LOWER]);
    Interval *child = tree->children[tall];
    if (!child || child->height - height_of(tree->children[!tall]) < 2)
        return update_height(tree);
    Interval *inner = child->children[!tall];
    if (inner && inner->height > height_of(child->children[tall]))
        tree->children[tall] = lift_child(child, !tall);
    return lift_child(tree, tall);
}

static Interval *insert_into(Interval *tree, Interval *interval) {
    if (!tree)
        return interval;
    int side = side_for(interval, tree);
    tree->children[side] = insert_into(tree->children[side], interval);
    return rebalance(tree);
}

static Interval *remove_from(Interval *tree, Interval *interval) {
    if (tree != interval) {
        int side = side_for(interval, tree);
        tree->children[side] = remove_from(tree->children[side], interval);
        return rebalance(tree);
    }
    Interval *successor = tree->children[HIGHER];
    if (!successor)
        return tree->children[LOWER];
    while (successor->children[LOWER])
        successor = successor->children[LOWER];
    successor->children[HIGHER] = remove_from(tree->children[HIGHER], successor);
    successor->children[LOWER] = tree->children[LOWER];
    return rebalance(successor);
}

void interval_insert(IntervalMap *map, Interval *interval, uintptr_t start, uintptr_t end) {
    *interval = (Interval){.start = start, .end = end, .height = 1};
    map->root = insert_into(map->root, interval);
}

void interval_remove(IntervalMap *map, Interval *interval) {
    map->root = remove_from(map->root, interval);
}

Interval *interval_overlapping(const IntervalMap *map, uintptr_t start, uintptr_t end) {
    Interval *lowest = NULL;
    for (Interval *tree = map->root; tree;) {
        bool ends_later = tree->end > start;
        if (ends_later)
            lowest = tree;
        tree = tree->children[ends_later ? LOWER : HIGHER];
    }
    return lowest && lowest->start < end && start < end ? lowest : NULL;
}

Interval *interval_containing(const IntervalMap *map, uintptr_t address) {
    return interval_overlapping(map, address, address + 1);
}

Interval *interval_starting_at(const IntervalMap *map, uintptr_t start) {
    Interval *found = NULL;
    for (Interval *tree = map->root; tree; tree = tree->children[tree->start >= start ? LOWER : HIGHER])
        if (tree->start == start)
            found = tree;
    return found;
}
