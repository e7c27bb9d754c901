"""A whole program: independent regions, each of which prints a digest of every variable that it computes."""

from __future__ import annotations

from collections.abc import Sequence

from tests.random import values
from tests.random.c.loops import braced, make_loop
from tests.random.c.spelling import CSpelling
from tests.random.c.statements import body, loop
from tests.random.nests.region import nest_code
from tests.random.schedules import pick_shape
from tests.random.scope import Kind, Region, Scope, View
from tests.random.transfers import Transfers
from tests.random.variables import Array, Layout

PRELUDE = """\
#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static int region;
static unsigned long long hash;

static int first_value(int k) { return k * 37 % 101 % 7 ? k * 37 % 101 - 20 : 0; }
/* The second term shows a fraction, which no right answer has. */
#define digest(x) (hash = hash * 1000003 + (unsigned long long)(long long)(x) + ((x) != (long long)(x)))
static void report(const char *name) {
    printf("region %d: %s %016llx\\n", region, name, hash);
    fflush(stdout);
    hash = 0;
}
"""


def add_firstprivates(scope: Scope, is_combined: bool) -> None:
    region = scope.region
    if region.chance(0.3):
        ctype = region.any_type()
        name = region.scalar(region.random.randint(1, 100), ctype)
        region.clauses.append(f"firstprivate({name})")
        (scope.readable.append if is_combined else scope.add_variable)(values.stored(name, ctype))
    if region.chance(0.2):
        array = Array(region.name("first"), region.any_type(), [9], ["9"], Layout.FIXED, is_output=False, salt=3)
        region.host_before += array.definition()
        region.clauses.append(f"firstprivate({array.section() if region.chance(0.5) else array.name})")
        scope.views.append(View(array))


def region_code(region: Region) -> list[str]:
    scope = Scope(region, gang_dimensions=pick_shape(region), is_outermost=True)
    is_combined = region.chance(0.5)
    if region.construct != "kernels":
        add_firstprivates(scope, is_combined)
    if is_combined:
        outer = make_loop(scope, body, is_combined=True)
        region.host_before += outer.before
        words, code = ["loop", *(outer.clauses or ())], outer.code
    else:
        words, code = [], braced("", loop(scope) + body(scope) if region.chance(0.5) else body(scope) + loop(scope))
    transfers = Transfers(
        region,
        "#pragma acc",
        lambda array: array.section() if array.needs_section or region.chance(0.5) else array.name,
    )
    directive = " ".join(["#pragma acc", region.construct, *words, *region.clauses]) + transfers.queue
    return transfers.around([directive, *code], lambda data, lines: [f"#pragma acc {data}", *braced("", lines)])


def region_text(seed: int, number: int) -> list[str]:
    region = Region(seed, number)
    code = region_code(region) if region.kind == Kind.CONSTRUCTS else nest_code(region, CSpelling(region))
    arrays = [variable for variable in region.variables if isinstance(variable, Array)]
    lines = [f"region = {number};", *(line for variable in region.variables for line in variable.definition())]
    lines += [*region.host_before, *code, *region.host_after]
    lines += [line for array in arrays if array.is_output for line in array.printing()]
    structs = [line for array in arrays for line in array.struct_definition()]
    return [*structs, *region.routines, *braced(f"static void region_{number}(void)", lines), ""]


def program_text(seed: int, regions: Sequence[int]) -> str:
    """A region depends on the seed and its own number alone, so it can be had without the others."""
    lines = [f"/* Seed {seed}. */", PRELUDE, *(line for number in regions for line in region_text(seed, number))]
    lines += braced("int main(void)", [*(f"region_{number}();" for number in regions), "return 0;"])
    return "\n".join(lines) + "\n"
