"""Random expressions. A leaf has any numeric type; whatever is built from leaves is a default integer below 97."""

from __future__ import annotations

from tests.random.fortran.variables import element
from tests.random.scope import Scope, View

# Multiplying by 1 first makes the narrow integers wide enough.
OPERATIONS = (
    *["1 * {a} + {b}", "1 * {a} - {b}", "1 * {a} * {b}"] * 4,
    "int({a}) / (abs(int({b})) + 1)",
    "modulo(int({a}), 7) - {b}",
    "(1 * {a})**2 + {b}",
    "max(int({a}), int({b}), -5)",
    "min(real({a}), real({b}))",
    "sign(int({a}), int({b}))",
    "floor({a} * 0.25) + nint({b} * 0.5d0)",
    "iand(int({a}), 29) + ieor(int({b}), 5)",
    "ishft(abs(int({a})), mod(int({b}), 4))",
    "merge(int({a}), int({b}), {b} > 3)",
    "sqrt(dble({a}) * {a}) - {b}",
    "aimag(cmplx(real({a}), 2.0) * cmplx(1.0, real({b})))",
)


def reduced(text: str) -> str:
    return f"mod(int({text}), 97)"


def subscript(scope: Scope, extent: int) -> str:
    if not scope.ordinals:
        return str(scope.region.random.randrange(extent))
    ordinal = scope.region.random.choice(scope.ordinals[-2:])
    place = ordinal.text if ordinal.extent <= extent else f"mod({ordinal.text}, {extent})"
    return f"{extent - 1} - {place}" if scope.region.chance(0.5) else place


def read(scope: Scope, view: View) -> str:
    """One element, or an intrinsic over a whole row."""
    region = scope.region
    free = [subscript(scope, extent) for extent in view.array.extents[len(view.fixed) :]]
    if not free or region.chance(0.85) or view.array.extents[-1] * scope.iterations > 50_000:
        return element(view.array, [*view.fixed, *free])
    row = element(view.array, [*view.fixed, *free[:-1], ":"])
    forms = ["sum(1 * {0})", "maxval({0})", "minval({0})", "count({0} > 9)", "dot_product(1 * {0}, {0})", "size({0})"]
    return reduced(region.random.choice(forms).format(row))


def leaf(scope: Scope) -> str:
    region, random = scope.region, scope.region.random
    roll = random.random()
    if roll < 0.5 and scope.readable:
        return random.choice(scope.readable[-3:] if region.chance(0.6) else scope.readable).text
    if roll < 0.8:
        if not scope.views:
            extents = [random.choice([1, 3, 8, 17, 70]) for _ in range(random.randint(1, 2))]
            scope.views.append(View(region.array(region.any_type(), extents, is_output=False)))
        return read(scope, random.choice(scope.views[-3:]))
    return region.scalar(random.randint(1, 90), region.any_type()) if roll < 0.87 else str(random.randint(0, 40))


def expression(scope: Scope, depth: int = 2) -> str:
    if depth == 0 or scope.region.chance(0.25):
        return leaf(scope)
    operation = scope.region.random.choice(OPERATIONS)
    return reduced(operation.format(a=expression(scope, depth - 1), b=expression(scope, depth - 1)))


def varying(scope: Scope) -> str:
    """Differs between iterations, and folds in what was computed last."""
    recent = [value.text for value in scope.readable[-1:]] + [read(scope, view) for view in scope.views[-1:]]
    return reduced(" + ".join([scope.ordinals[-1].text if scope.ordinals else "1", expression(scope), *recent]))


def condition(scope: Scope) -> str:
    random = scope.region.random
    test = f"modulo({varying(scope)}, {random.choice([2, 3, 5])}) {random.choice(['==', '/=', '.ne.'])} 1"
    if scope.region.chance(0.7):
        return test
    return f"{test} {random.choice(['.and.', '.or.', '.neqv.'])} .not. {leaf(scope)} < {leaf(scope)}"
