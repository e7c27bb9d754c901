"""The first line of a counted loop, in the many ways that C can spell it."""

from __future__ import annotations

from dataclasses import dataclass

from tests.random.scope import Ordinal, Region
from tests.random.values import INDEX_TYPES, INT, LONG, UNSIGNED, CType, Value
from tests.random.variables import plus, scaled

LARGEST_CHAR = 127


@dataclass(frozen=True)
class Header:
    text: str
    index: Value
    ordinal: Ordinal
    declaration: list[str]  # Of an index that the header does not declare.


def plain_header(region: Region, trips: str, extent: int) -> Header:
    ordinal = Ordinal(region.name("i"), extent)
    index = ordinal.text
    return Header(f"for (int {index} = 0; {index} < {trips}; {index}++)", ordinal.value(), ordinal, [])


def origin_for(region: Region, ctype: CType, step: int) -> int:
    """Unsigned bounds stay clear of zero, and wide types also try what an int cannot hold."""
    origins = [step, step + 3]
    origins += [0, -20] if ctype.low < 0 and ctype.name != "char" else []
    origins += [4_000_000_000] if ctype.rank >= UNSIGNED.rank else []
    origins += [2**40] if ctype.rank >= LONG.rank else []
    return region.random.choice(origins)


def increment(region: Region, index: str, sign: str, step: int) -> str:
    amount = region.size(step)
    forms = [f"{index} {sign}= {amount}", f"{index} = {index} {sign} {amount}"]
    return region.random.choice([f"{index}{sign * 2}", f"{sign * 2}{index}"] if amount == "1" else forms)


def comparison(region: Region, index: str, relation: str, bound: str) -> str:
    mirrored = relation.translate(str.maketrans("<>", "><"))
    return f"{bound} {mirrored} {index}" if region.chance(0.15) else f"{index} {relation} {bound}"


def header(region: Region, trips: str, extent: int, may_declare_outside: bool) -> Header:
    """A loop that runs `trips` times, which is at most `extent`."""
    if region.chance(0.45):
        return plain_header(region, trips, extent)
    random, index = region.random, region.name("i")
    step = random.choice([1, 1, 2, 3, 7])
    is_short = (extent + 2) * step + 3 <= LARGEST_CHAR
    ctype = random.choice([each for each in INDEX_TYPES if is_short or each.high > 255])
    origin, slack = origin_for(region, ctype, step), random.randrange(step)
    span, steps_from_origin = scaled(trips, "*", step), scaled(f"({plus(index, -origin)})", "/", step)
    is_inclusive = region.chance(0.4)
    if region.chance(0.65):
        start, sign, steps_taken = str(origin), "+", steps_from_origin
        test = comparison(region, index, "<=" if is_inclusive else "<", plus(span, origin - slack - is_inclusive))
    else:
        start, sign, steps_taken = plus(span, origin), "-", plus(steps_from_origin, -1)
        test = comparison(region, index, ">=" if is_inclusive else ">", str(origin + slack + is_inclusive))
    is_outside = may_declare_outside and region.chance(0.3)
    first = f"{index} = {start}" if is_outside else f"{ctype.name} {index} = {start}"
    return Header(
        f"for ({first}; {test}; {increment(region, index, sign, step)})",
        Value(index, ctype, origin, origin + extent * step),
        Ordinal(f"({steps_taken})" if ctype == INT else f"(int)({steps_taken})", extent),
        [f"{ctype.name} {index};"] if is_outside else [],
    )
