"""Random expressions without side effects."""

from __future__ import annotations

from tests.random import values
from tests.random.scope import Scope, View
from tests.random.values import DOUBLE, FLOAT, INT, Value

OPERATIONS = (
    (values.arithmetic, ("+", "-", "*"), 8),
    (values.division, ("/", "%"), 1),
    (values.bitwise, ("&", "|", "^"), 1),
    (values.shift, ("<<", ">>"), 1),
)


def subscript(scope: Scope, extent: int) -> str:
    if not scope.ordinals or extent == 1:
        return str(scope.region.random.randrange(extent))
    ordinal = scope.region.random.choice(scope.ordinals[-2:])
    # A mirrored subscript reads what another lane wrote.
    place = ordinal.text if ordinal.extent <= extent else f"{ordinal.text} % {extent}"
    return f"({extent - 1} - {place})" if scope.region.chance(0.5) else place


def element(scope: Scope, view: View) -> Value:
    free = [subscript(scope, extent) for extent in view.array.extents[len(view.fixed) :]]
    return values.stored(view.array.element([*view.fixed, *free]), view.array.type)


def new_input(scope: Scope) -> View:
    region = scope.region
    extents = [region.random.choice([1, 3, 8, 17, 70]) for _ in range(region.random.randint(1, 2))]
    scope.views.append(View(region.array(region.any_type(), extents, is_output=False)))
    return scope.views[-1]


def leaf(scope: Scope) -> Value:
    """Prefers what was defined last, so that most statements bear on the output."""
    region, random = scope.region, scope.region.random
    roll = random.random()
    if roll < 0.5 and scope.readable:
        return random.choice(scope.readable[-3:] if region.chance(0.6) else scope.readable)
    if roll < 0.8:
        return element(scope, random.choice(scope.views[-3:]) if scope.views else new_input(scope))
    if roll < 0.87:
        ctype = region.any_type()
        return values.stored(region.scalar(random.randint(1, 100), ctype), ctype)
    return values.literal(random.randint(-9, 40))


def library_call(scope: Scope, a: Value, b: Value) -> Value:
    """Only functions whose results are exact on every device."""
    x, y = values.shrunk(a), values.shrunk(b)
    ctype, suffix = scope.region.random.choice([(FLOAT, "f"), (DOUBLE, "")])
    text = scope.region.random.choice(
        [
            f"fabs{suffix}({values.cast(x, ctype).text})",
            f"fmin{suffix}({x.text}, {y.text})",
            f"fmax{suffix}({x.text}, {y.text})",
            f"floor{suffix}({x.text} * 0.25f)",
            f"({ctype.name})sqrt((double){x.text} * {x.text})",
            f"({ctype.name})abs((int){x.text})",
            f"cimag{suffix}(({x.text} + 2 * I) * (1 - I * {y.text}) * 0.5f * 2)",
        ]
    )
    return Value(text, ctype, -(values.MODULUS**2), values.MODULUS**2)


def condition(scope: Scope, depth: int = 1) -> Value:
    random = scope.region.random
    if depth > 0 and scope.region.chance(0.2):
        return values.truth(condition(scope, 0), random.choice(["&&", "||"]), condition(scope, 0))
    if scope.region.chance(0.6):
        residue = values.below(expression(scope, depth), random.choice([2, 3, 5]))
        return values.truth(residue, random.choice(["==", "!="]), values.literal(1))
    return values.truth(expression(scope, depth), random.choice(["<", "<=", ">", ">="]), leaf(scope))


def expression(scope: Scope, depth: int = 2) -> Value:
    region, random = scope.region, scope.region.random
    if depth == 0 or region.chance(0.15):
        return leaf(scope)
    a = expression(scope, depth - 1)
    if region.chance(0.1):
        return values.cast(a, region.any_type())
    b = expression(scope, depth - 1)
    if region.chance(0.08):
        return values.choice(condition(scope, 0), a, b)
    if region.chance(0.08):
        return library_call(scope, a, b)
    operation, symbols, _ = random.choices(OPERATIONS, [weight for _, _, weight in OPERATIONS])[0]
    return operation(a, random.choice(symbols), b)


def varying(scope: Scope) -> Value:
    """An expression that differs between the iterations of the innermost loop."""
    position = scope.ordinals[-1].value() if scope.ordinals else values.literal(1)
    return values.arithmetic(expression(scope), "+", position)


def small_int(scope: Scope) -> Value:
    return values.cast(values.shrunk(varying(scope)), INT)
