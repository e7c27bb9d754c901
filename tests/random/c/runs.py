"""Programs of small regions with host code between them, which a target may join into one launch.

All numbers are unsigned, so that nothing overflows, and every loop is counted.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from tests.random.c.loops import braced

PRELUDE = """\
#include <stdio.h>

enum { N = 37 };
typedef struct { unsigned count, sum; } State;
static unsigned global = 5;

static void report(int region, const char *name, const unsigned *values, int count) {
    unsigned hash = 0;
    for (int i = 0; i < count; i++)
        hash = hash * 1000003 + values[i];
    printf("region %d: %s %08x\\n", region, name, hash);
}
"""
PARAMETERS = "State *state, unsigned *out, unsigned *p, unsigned *q, unsigned k"
MOST_DEPTH = 2


@dataclass(frozen=True)
class Place:
    """What a statement may use. `p` and `q` always point to different arrays."""

    variables: tuple[str, ...]
    counters: tuple[str, ...] = ()
    depth: int = 0
    exits: tuple[str, ...] = ()


class Writer:
    def __init__(self, seed: int, number: int) -> None:
        self.random = Random(f"runs/{seed}/{number}")
        self.number = number
        self.helpers: list[str] = []
        self.name_count = 0

    def name(self, stem: str) -> str:
        self.name_count += 1
        return f"{stem}{self.name_count}"

    def target(self, place: Place) -> str:
        return self.random.choice([*place.variables, *place.variables, "global", "state->sum", "*out"])

    def value(self, place: Place, height: int = 2) -> str:
        if height == 0 or self.random.random() < 0.3:
            leaves = [self.target(place), "state->count", f"{self.random.randint(0, 9)}u", *place.counters]
            return self.random.choice(leaves)
        a, b = self.value(place, height - 1), self.value(place, height - 1)
        return self.random.choice([f"({a} + {b})", f"({a} * {b})", f"({a} ^ {b})", f"({b} ? {a} / {b} : 3u)"])

    def test(self, place: Place) -> str:
        return f"{self.value(place, 1)} % {self.random.randint(2, 4)} {self.random.choice(['==', '!='])} 0"

    def region(self, place: Place) -> list[str]:
        own, term = (
            self.random.choice(place.variables),
            self.random.choice(["global", *place.variables, *place.counters]),
        )
        present, loop = "present(p[:N], q[:N])", "for (int i = 0; i < N; i++)"
        return self.random.choice(
            [
                [f"#pragma acc parallel loop {present}", f"{loop} q[i] = p[(i * 5 + 1) % N] * 3 + {term};"],
                ["#pragma acc kernels", f"{loop} p[i] += q[i] ^ {term};"],
                [f"#pragma acc parallel loop reduction(+ : {own}) {present}", f"{loop} {own} += p[i] * q[N - 1 - i];"],
                ["#pragma acc kernels", f"{{ {own} ^= p[3]; {loop} q[i] += {own}; }}"],
                [f"#pragma acc serial copy({own}) {present}", f"{{ p[{own} % N] += 1; {own} += q[{term} % N]; }}"],
            ]
        )

    def loop(self, place: Place) -> list[str]:
        counter, limit = self.name("t"), self.random.choice(["2", "3", "state->count"])
        exits = (*(each for each in place.exits if each.startswith("return")), "break", "continue")
        inner = replace(place, counters=(*place.counters, counter), depth=place.depth + 1, exits=exits)
        return braced(f"for (unsigned {counter} = 0; {counter} < {limit}; {counter}++)", self.block(inner))

    def branch(self, place: Place) -> list[str]:
        inner = replace(place, depth=place.depth + 1)
        otherwise = braced("else", self.statement(inner)) if self.random.random() < 0.4 else []
        return [*braced(f"if ({self.test(place)})", self.statement(inner)), *otherwise]

    def call(self, place: Place) -> list[str]:
        name = f"{self.name('helper')}_{self.number}"
        inner = Place(("k", "own"), depth=place.depth + 1, exits=("return k + 1",))
        body = [f"unsigned own = {self.value(replace(inner, variables=('k',)))};", *self.block(inner), "return own;"]
        self.helpers += braced(f"static unsigned {name}({PARAMETERS})", body)
        pointers = self.random.choice(["p, q", "q, p"])
        return [f"{place.variables[0]} = {name}(state, out, {pointers}, {self.value(place, 1)});"]

    def assignment(self, place: Place) -> list[str]:
        return [f"{self.target(place)} {self.random.choice(['=', '+=', '^='])} {self.value(place)};"]

    def leave(self, place: Place) -> list[str]:
        return [f"if ({self.test(place)}) {self.random.choice(place.exits)};"] if place.exits else self.region(place)

    def swap(self, _place: Place) -> list[str]:
        return ["{ unsigned *swapped = p; p = q; q = swapped; }"]

    def output(self, place: Place) -> list[str]:
        return [f'printf("region {self.number}: output %u\\n", {self.value(place, 1)});']

    def statement(self, place: Place) -> list[str]:
        nesting = 2 if place.depth < MOST_DEPTH else 0
        weights = {self.region: 3, self.assignment: 4, self.leave: 1.5, self.swap: 1, self.output: 0.2}
        weights |= {self.loop: nesting, self.branch: nesting, self.call: nesting}
        return self.random.choices(list(weights), list(weights.values()))[0](place)

    def block(self, place: Place) -> list[str]:
        local = self.name("local")
        lines = [f"unsigned {local} = {self.value(place)};"]
        place = replace(place, variables=(*place.variables, local))
        statements = [self.region(place), *(self.statement(place) for _ in range(self.random.randint(1, 3)))]
        self.random.shuffle(statements)
        return lines + [line for statement in statements for line in statement]


def region_text(seed: int, number: int) -> list[str]:
    """It is called with places that are apart, and then with `out` as another name for one of the others."""
    writer = Writer(seed, number)
    body = ["unsigned x = 1;", *writer.loop(Place(("x", "k")))]
    body.append(f'report({number}, "variables", (unsigned[]){{x, k, global, state->sum, *out, p < q}}, 6);')
    alias = writer.random.choice(["&global", "&state.sum"])
    driver = [
        "unsigned data[2 * N], *a = data, *b = data + N, other = 7;",
        "for (int i = 0; i < 2 * N; i++) data[i] = i * i;",
        f"State state = {{{writer.random.choice([0, 1, 2, 2])}, 3}};",
        writer.random.choice(["#pragma acc data copy(data)", "#pragma acc data copy(a[:N], b[:N])"]),
        f"{{ run_{number}(&state, &other, a, b, 2); run_{number}(&state, {alias}, b, a, 3); }}",
        f'report({number}, "data", data, 2 * N);',
    ]
    run = braced(f"static void run_{number}({PARAMETERS})", body)
    return [*writer.helpers, *run, *braced(f"static void region_{number}(void)", driver), ""]


def program_text(seed: int, regions: Sequence[int]) -> str:
    lines = [f"/* Seed {seed}. */", PRELUDE, *(line for number in regions for line in region_text(seed, number))]
    lines += braced("int main(void)", [*(f"region_{number}();" for number in regions), "return 0;"])
    return "\n".join(lines) + "\n"
