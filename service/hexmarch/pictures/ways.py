"""Roads, paths, tracks and rivers, as curves that join from hex to hex."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from hexmarch.pictures import svg_elements as svg
from hexmarch.pictures.land import LAKE, SHORE, is_water
from hexmarch.pictures.view import Point, View
from hexmarch.rules.terrain import RouteKind

_BROWN = "#5b3d1e"
_WEED = "#2f5d27"
_ORDER: tuple[RouteKind, ...] = ("river", "track", "path", "road")
"""The drawing order, lowest first: a road bridges a river, and hides a track beneath it."""


class Style(NamedTuple):
    kind: RouteKind
    overgrown: bool

    @property
    def label(self) -> str:
        return f"overgrown {self.kind}" if self.overgrown else self.kind

    @property
    def rank(self) -> tuple[int, bool]:
        return _ORDER.index(self.kind), not self.overgrown


Network = dict[str, dict[str, Style]]
"""For each hex, the neighbours that a route leads to, and the style of that route."""


def draw_way(style: Style, path: str) -> str:
    """Draw a route in its kind's pattern of line, with weeds across it if it is overgrown."""
    butt = {"stroke_linecap": "butt"}
    spread = 15 if style.kind in ("road", "river") else 10
    weeds = svg.stroke(path, _WEED, spread, stroke_dasharray="1.2 3 1.2 13", **butt)
    under = weeds if style.overgrown else ""
    clearing = svg.stroke(path, svg.PAPER, 8 if style.overgrown else 6, stroke_opacity=0.85)
    match style.kind:
        case "river":
            banks = svg.stroke(path, SHORE, 7.5, **butt)
            return under + banks + svg.stroke(path, LAKE, 5.2)
        case "road":
            return under + svg.stroke(path, _BROWN, 6, **butt) + svg.stroke(path, "#f6e3b4", 3.2)
        case "path":
            return clearing + under + svg.stroke(path, _BROWN, 2.2, stroke_dasharray="7 5")
        case "track":
            return clearing + under + svg.stroke(path, _BROWN, 2.6, stroke_dasharray="0.1 5")


def trace_ways(view: View) -> dict[Style, str]:
    """The path data for each style in view, in the order to draw them."""
    rivers: Network = defaultdict(dict)
    overland: Network = defaultdict(dict)
    for line in view.sketch.lines:
        in_view = line.start in view.tiles or line.end in view.tiles
        if in_view and line.end in view.around(line.start):
            network = rivers if line.kind == "river" else overland
            style = Style(line.kind, line.overgrown)
            best = max(style, network[line.start].get(line.end, style), key=lambda s: s.rank)
            network[line.start][line.end] = network[line.end][line.start] = best

    paths: dict[Style, list[str]] = defaultdict(list)
    for network in (rivers, overland):
        for style, path in _Curves(view, network, wet=network is rivers).stretches():
            paths[style].append(path)
    return {style: "".join(paths[style]) for style in sorted(paths, key=lambda s: s.rank)}


class _Curves:
    """A quadratic B-spline with a knot in each hex, cut into a stretch for each pair of hexes."""

    def __init__(self, view: View, network: Network, wet: bool) -> None:
        self._view, self._network, self._wet = view, network, wet
        self._knots = {id: self._knot(id) for id in network}
        self._halves = {id: self._arms(id) for id in network}

    def stretches(self) -> Iterator[tuple[Style, str]]:
        for start, end, style in sorted(
            (start, end, style)
            for start, arms in self._network.items()
            for end, style in arms.items()
            if start < end
        ):
            (hub, pull), (far_hub, far_pull) = self._halves[start][end], self._halves[end][start]
            points = (pull, self._crossing(start, end), far_pull, far_hub)
            yield style, f"M{svg.xy(hub)}Q{' '.join(map(svg.xy, points))}"

    def _knot(self, id: str) -> Point:
        centre = self._view.centre(id)
        if self._wet:
            # A river runs off centre, so that a road can run along its bank.
            aside = -11 + 3j if self._view.flat_topped else -3 + 11j
            return centre + aside + 5 * svg.jitter(f"river {id}")
        return centre + 3 * svg.jitter(id)

    def _crossing(self, start: str, end: str) -> Point:
        return (self._knots[start] + self._knots[end]) / 2

    def _arms(self, id: str) -> dict[str, tuple[Point, Point]]:
        """For each neighbour, where its stretch ends in this hex and the control point there."""
        knot, styles, tile = self._knots[id], self._network[id], self._view.tiles.get(id)
        crossings = {other: self._crossing(id, other) for other in sorted(styles)}
        ends_here = len(styles) == 1 and (tile is None or (self._wet and is_water(tile)))
        if ends_here or id not in self._view.tiles:
            return {other: self._stub(id, other, at) for other, at in crossings.items()}

        # Rotating each control point about its crossing makes a river wind, yet stay smooth.
        turn = 0.5 + 0.17j if self._wet else 0.5
        pulls = {other: at + (knot - at) * turn for other, at in crossings.items()}
        hub = knot
        if len(styles) > 1:
            # The two best-ranked, straightest arms form one curve, and the other arms join it.
            def score(pair: tuple[str, str]) -> tuple[object, ...]:
                ranks = sorted((styles[other].rank for other in pair), reverse=True)
                return ranks, abs(crossings[pair[0]] - crossings[pair[1]])

            through = max(combinations(crossings, 2), key=score)
            hub = (pulls[through[0]] + pulls[through[1]]) / 2
        return {other: (hub, pull) for other, pull in pulls.items()}

    def _stub(self, id: str, other: str, crossing: Point) -> tuple[Point, Point]:
        """The end and control point of a route that stops in fog, at a shore or at the edge."""
        inward = self._view.centre(id) - self._view.centre(other)
        inward /= abs(inward)
        past_edge = ((crossing - sum(self._view.edge(id, other)) / 2) / inward).real
        in_fog = id in self._view.tiles and self._view.tiles[id] is None
        end = crossing + inward * max((16 if in_fog else 1.5) - past_edge, 0)
        return end, (end + crossing) / 2
