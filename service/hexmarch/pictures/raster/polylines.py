"""SVG path data as runs of straight lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import cycle, pairwise

Polyline = tuple[complex, ...]
"""A sequence of points as x + yj. A closed shape ends with its first point."""

_COMMAND = re.compile(r"([A-Za-z])([^A-Za-z]*)")
_CURVE_STEPS = [step / 6 for step in range(1, 7)]


def numbers(text: str) -> list[float]:
    return list(map(float, text.replace(",", " ").split()))


def points(text: str) -> Polyline:
    each = iter(numbers(text))
    return tuple(map(complex, each, each))


def flatten(path: str) -> list[Polyline]:
    """A polyline for each subpath. Raises ValueError for commands but M, L, Q, H, h, V and Z."""
    lines: list[list[complex]] = []
    for command, text in _COMMAND.findall(path):
        if command == "M":
            lines.append([])
        line = lines[-1]
        match command:
            case "M" | "L":
                line += points(text)
            case "Q":
                each = iter(points(text))
                for pull, end in zip(each, each, strict=True):
                    start = line[-1]
                    line += (
                        (1 - t) ** 2 * start + 2 * t * (1 - t) * pull + t * t * end
                        for t in _CURVE_STEPS
                    )
            case "H":
                line.append(complex(float(text), line[-1].imag))
            case "h":
                line.append(line[-1] + float(text))
            case "V":
                line.append(complex(line[-1].real, float(text)))
            case "Z":
                line.append(line[0])
            case _:
                raise ValueError(f"The path command {command} cannot be painted.")
    return list(map(tuple, lines))


def dashes(line: Polyline, pattern: Sequence[float]) -> Iterator[Polyline]:
    """The parts of `line` that are drawn, where `pattern` gives lengths on and off in turn."""
    lengths = cycle(pattern)
    run, left, drawn = [line[0]], next(lengths), True
    for start, end in pairwise(line):
        while (length := abs(end - start)) > left:
            start += (end - start) * left / length
            if drawn:
                yield (*run, start)
            run, left, drawn = [start], next(lengths), not drawn
        run.append(end)
        left -= length
    if drawn:
        yield tuple(run)
