#include "model.h"
#include "trials.h"
#include "xmp.h"

#include <stdlib.h>

static Array new_matrix(const char *name, Word rows, Word columns, bool is_real) {
    return array_new((Wish){.name = name, .rank = 2, .extents = {columns, rows}, .is_real = is_real});
}

static Array new_like(const char *name, const Array *model, bool is_real) {
    Wish wish = {.name = name, .rank = model->rank, .is_real = is_real};
    for (int d = 0; d < model->rank; d++)
        wish.extents[d] = axis_extent(&model->axes[d]);
    return array_new(wish);
}

static void check_and_free(Array *array) {
    array_check(array);
    array_free(array);
}

void try_matrices(void) {
    bool is_real = draw(0, 1);
    Word rows = draw(1, 9), columns = draw(1, 9), depth = draw(0, 3) ? draw(1, 9) : draw(120, 270);
    Array a = new_matrix("a", rows, depth, is_real);
    Array b = new_matrix("b", depth, columns, is_real);
    Array product = new_matrix("product", rows, columns, is_real);
    Array turned = new_matrix("turned", columns, rows, is_real);
    xmp_matmul(product.object, a.object, b.object);
    xmp_transpose(turned.object, product.object, 0);
    for (Word i = 0; i < rows; i++) {
        for (Word j = 0; j < columns; j++) {
            double sum = 0;
            for (Word k = 0; k < depth; k++)
                sum += a.serial[i * depth + k] * b.serial[k * columns + j];
            product.serial[i * columns + j] = turned.serial[j * rows + i] = sum;
        }
    }
    check_and_free(&a);
    check_and_free(&b);
    check_and_free(&product);
    check_and_free(&turned);
}

void try_subscripts(void) {
    Array table = new_matrix("table", draw(4, 9), draw(4, 9), true);
    Array list = new_matrix("list", draw(1, 4), draw(1, 4), true);
    Array rows = new_like("rows", &list, false), columns = new_like("columns", &list, false);
    bool is_gather = draw(0, 1);
    /* A step that shares no factor with the table's size never comes to an element twice. */
    Word position = draw(0, (int)table.count - 1);
    for (Word i = 0; i < list.count; i++, position = (position + 11) % table.count) {
        columns.serial[i] = (double)serial_index(&table, position).at[0];
        rows.serial[i] = (double)serial_index(&table, position).at[1];
        if (is_gather)
            list.serial[i] = table.serial[position];
        else
            table.serial[position] = list.serial[i];
    }
    array_publish(&rows);
    array_publish(&columns);
    if (is_gather)
        xmp_gather(list.object, table.object, rows.object, columns.object);
    else
        xmp_scatter(table.object, list.object, rows.object, columns.object);
    check_and_free(&table);
    check_and_free(&list);
    check_and_free(&rows);
    check_and_free(&columns);
}

void try_masks(void) {
    Array array = array_new((Wish){.name = "array", .rank = draw(1, 2)});
    Array vector = array_new((Wish){.name = "vector", .rank = 1, .extents = {array.count + draw(0, 2)}});
    Array mask = new_like("mask", &array, false);
    bool is_pack = draw(0, 1), has_mask = draw(0, 3);
    for (Word i = 0, next = 0; i < array.count; i++) {
        mask.serial[i] = !has_mask || draw(0, 1);
        if (mask.serial[i] && is_pack)
            vector.serial[next++] = array.serial[i];
        else if (mask.serial[i])
            array.serial[i] = vector.serial[next++];
    }
    array_publish(&mask);
    if (is_pack)
        xmp_pack(vector.object, array.object, has_mask ? mask.object : NULL);
    else
        xmp_unpack(array.object, vector.object, has_mask ? mask.object : NULL);
    check_and_free(&array);
    check_and_free(&vector);
    check_and_free(&mask);
}

void try_sort(void) {
    Array from = array_new((Wish){.name = "from", .rank = 1, .is_real = draw(0, 1)});
    Array to = new_like("to", &from, from.is_real);
    bool is_rising = draw(0, 1);
    (is_rising ? xmp_sort_up : xmp_sort_down)(from.object, to.object);
    for (Word i = 0; i < from.count; i++) {
        Word earlier = 0;
        for (Word j = 0; j < from.count; j++)
            earlier += from.serial[j] == from.serial[i] ? j < i : (from.serial[j] < from.serial[i]) == is_rising;
        to.serial[earlier] = from.serial[i];
    }
    check_and_free(&from);
    check_and_free(&to);
}
