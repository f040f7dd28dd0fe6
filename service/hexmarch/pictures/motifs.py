"""Motifs: small SVG drawings such as a tree, each about 20 across and centred on the origin."""

from collections.abc import Iterator

from hexmarch.pictures.svg_elements import BELIEF, INK, PAPER, PARTY, SECRET, stroke, tag

_LEAF = "#35492a"
_EARTH = "#5f4c31"
_REED = "#38524a"
_WATER = "#3c6f8f"
_STONE = "#4b453e"
_PIN = "M0,0C-3,-7 -9,-11 -9,-18A9,9 0 0 1 9,-18C9,-11 3,-7 0,0Z"
_DIAMOND = "M0,-6.5L5.5,0 0,6.5 -5.5,0Z"
_PEAK = "M-14,9L-7,-3 -5,-2 0,-13 5,-4 7,-5 14,9"
_HOUSES = "M-17,10V1L-11,-5 -5,1V10ZM5,10V2L11,-4 17,2V10Z"
_HALL = "M-6,11V-5L0,-15 6,-5V11Z"
_OBELISK = "M-8,11V7H-5L-3,-8 0,-13 3,-8 5,7H8V11Z"


def _shape(path: str, fill: str, line: str = "none", width: float = 1) -> str:
    return tag("path", d=path, fill=fill, stroke=line, stroke_width=width)


def _halo(path: str) -> str:
    return _shape(path, PAPER, PAPER, 5)


_MOTIFS = {
    "grass": stroke("M-2,3Q-3,0 -5,-2M0,3V-4M2,3Q3,0 5,-2", "#5d6e35", 1),
    "flower": stroke("M0,6V-1M0,5Q-1,2 -4,2M0,5Q1,2 4,2", "#5d6e35", 1)
    + _shape("M-1.5,-4.5a1.6,1.6 0 1 1 3,0 1.6,1.6 0 1 1 0,3 1.6,1.6 0 1 1 -3,0 1.6,1.6 0 1 1 0,-3",
             "#fffaf0", _EARTH, 0.8),
    "field": _shape("M-8,-6H12L8,6H-12Z", "#e6cf83", "#8a7338", 0.8)
    + stroke("M-4,-6L-8,6M0,-6L-4,6M4,-6L0,6M8,-6L4,6", "#8a7338", 0.8),
    "bush": _shape("M-7,4C-10,-1 -5,-3 -3,-2C-3,-7 4,-7 4,-2C8,-3 10,2 7,4Z", "#b0b56f", _LEAF),
    "tree": stroke("M0,3V9", _LEAF, 1.4)
    + _shape("M-4,4C-9,4 -9,-3 -5,-3.5C-6,-10 6,-10 5,-3.5C9,-3 9,4 4,4Q0,5.5 -4,4Z",
             "#93b56c", _LEAF),
    "pine": stroke("M0,6V10", _LEAF, 1.4)
    + _shape("M0,-11L4.5,-3H2.5L7,6H-7L-2.5,-3H-4.5Z", "#587f52", _LEAF),
    "tangle": stroke("M-7,5C-12,-4 0,-8 1,-1C1,4 -6,3 -4,-1C-1,-8 9,-5 8,2C6,7 0,4 4,0", _LEAF, 1),
    "thorn": stroke("M0,9Q-2,0 1,-9M-1,4L-7,-3 -6,-7M-5,-1L-9,0M-1,1L6,-3 7,-7M4,-2L8,0M0,-4L-3,-8",
                    "#2c2a1f", 1.3),
    "mushroom": _shape("M-2,0L-2.6,8H2.6L2,0Z", "#f3ead6", "#55405a")
    + _shape("M-8,0C-8,-10 8,-10 8,0Q0,2 -8,0Z", "#b58bb0", "#55405a")
    + stroke("M-3.5,-2.5h.1M1,-4.5h.1M4,-2h.1", "#fff", 1.8),
    "hill": _shape("M-13,5Q-6,-6 0,-6T13,5", "#d6c084", _EARTH, 1.2)
    + stroke("M3,-3L1,0M6,-1L4,3M9,2L8,4", _EARTH, 0.8),
    "steep": _shape("M-11,7C-7,2 -6,-9 0,-9S7,2 11,7", "#c4a872", _EARTH, 1.2)
    + stroke("M3,-6L1,-3M4.5,-3L1.5,1M6,1L3,5", _EARTH, 0.8),
    "peak": _shape(_PEAK, "#e9e4d8")
    + _shape("M0,-13L5,-4 7,-5 14,9H3L0,2 2,-3Z", "#8e877b")
    + stroke(_PEAK, _STONE, 1.2),
    "crag": _shape("M-8,7L-6,-3 -2,-8 1,-2 4,-4 8,7Z", "#cbc5b6", _STONE)
    + stroke("M1,-2L0,4M-2,-8L-3,0", _STONE, 0.8),
    "stones": _shape("M-8,4L-6,-2 -1,-4 3,0 2,4ZM4,5L5,1 8,1 9,5Z", "#cfc4ad", _STONE),
    "cliff": stroke("M-10,-2L-4,-5 3,-3 10,-5M-9,-2V4M-5,-4V5M-1,-4V2M3,-3V6M7,-4V2", _STONE, 1.1),
    "crack": stroke("M-9,-3L-4,0 -1,-3 3,2 9,1M-4,0L-5,5M3,2L2,6M-1,-3L1,-6", _STONE, 1.1),
    "dune": stroke("M-12,3Q-5,2 0,-4Q4,2 12,3M0,-4Q-1,2 -4,5", "#96733a", 1.1)
    + stroke("M4,5h.1M8,6h.1M1,7h.1", "#96733a", 1.2),
    "tussock": stroke("M-8,3H8M-4,6H4M0,3V-4M-2.5,3L-4,-2M2.5,3L4,-2M-5,3L-7,0M5,3L7,0", _REED, 1),
    "reeds": stroke("M-8,7q2,-2 4,0t4,0t4,0t4,0M-3,5L-4,-6M2,5L3,-9M4,5Q5,0 8,-2", _REED, 0.9)
    + stroke("M-3.6,-1L-3.9,-4M2.6,-3L2.9,-7", "#4d3a25", 2.4),
    "pool": _shape("M-9,1C-9,-4 -2,-2 1,-3S10,-2 9,1 3,4 -1,3.5 -9,4 -9,1Z", "#86adb5", _REED, 0.9),
    "snag": stroke("M-7,8H7M0,8L1,-2 -2,-9M1,0L6,-4V-8M0,2L-5,-2 -7,-1", "#33322a", 1.4),
    "wave": stroke("M-10,0q2.5,4 5,0q2.5,4 5,0q2.5,4 5,0q2.5,4 5,0", _WATER, 1.1),
    "brook": stroke("M-9,0q3,-5 6,-2t6,0t6,-2M-9,4q3,-5 6,-2t6,0t6,-2", _WATER, 1.1),
    "flake": stroke("M0,-5V5M-4.3,-2.5L4.3,2.5M-4.3,2.5L4.3,-2.5", "#64809a", 1),
    "drift": _shape("M-10,4Q-4,-5 3,-3Q0,0 10,4", "#fff", "#64809a"),
    "dots": stroke("M-3,2h.1M3,2h.1M0,-3h.1", _EARTH, 2),
    "query": stroke("M-4,-4C-4,-10 5,-10 5,-4C5,-1 0,-1 0,3M0,7.5v.1", "#8b7f69", 1.8),
    "mist": stroke("M-15,4H9A3.5,3.5 0 1 0 6,-2A6,6 0 0 0 -5.5,-3A4,4 0 0 0 -11,1M-5,8H15",
                   "#d2c7ae", 1.2),
    "settlement": _halo(_HOUSES + _HALL)
    + _shape(_HOUSES, "#fffaf0", INK, 1.2)
    + _shape(_HALL, "#fffaf0", INK, 1.2)
    + _shape("M-18,2L-11,-6 -6,0V2ZM6,3V1L11,-5 18,3ZM-7,-4L0,-16 7,-4Z", "#8f4a2f", INK)
    + _shape("M-2,11V6Q0,3 2,6V11ZM-12.5,5h3v3h-3ZM9.5,5h3v3h-3ZM-1,-1h2v2h-2Z", INK),
    "landmark": _halo(_OBELISK)
    + _shape(_OBELISK, "#fffaf0", INK, 1.2)
    + _shape("M0,-13L3,-8 5,7H0Z", INK)
    + stroke("M-7,-12L-10,-14M7,-12L10,-14M-7,-7H-11M7,-7H11", INK, 1.2),
    "site": _halo(_DIAMOND) + _shape(_DIAMOND, INK, INK),
    "unfound": _halo(_DIAMOND) + _shape(_DIAMOND, "#fff", SECRET, 1.5),
    "party": _halo(_PIN) + _shape(_PIN, PARTY, "#5e120d", 1.2) + stroke("M0,-18h.01", "#fff", 7),
    "believed": _halo(_PIN)
    + _shape(_PIN, "#fff", BELIEF, 1.8)
    + stroke("M-3,-20C-3,-24.5 3.4,-24.5 3.4,-20C3.4,-17.5 0,-17.5 0,-15M0,-11.5v.1", BELIEF, 1.8),
}  # fmt: skip


class Stamps:
    """Call it to place a motif. It records the motifs used, for the picture's `<defs>`."""

    def __init__(self) -> None:
        self._used: set[str] = set()
        self._faint: set[str] = set()

    def __call__(self, motif: str, at: complex) -> str:
        self._used.add(motif)
        return f'<use href="#hexmarch-{motif}" x="{at.real:.1f}" y="{at.imag:.1f}"/>'

    def faint(self, motif: str, at: complex) -> str:
        self._faint.add(motif)
        return f'<use href="#hexmarch-faint-{motif}" x="{at.real:.1f}" y="{at.imag:.1f}"/>'

    def definitions(self) -> Iterator[str]:
        # A motif has the same id in every picture, so two pictures on one page cannot clash.
        for motif in sorted(self._used):
            yield tag("g", _MOTIFS[motif], id=f"hexmarch-{motif}")
        # Not `opacity`, for which a browser would paint each use on a layer of its own.
        for motif in sorted(self._faint):
            id = f"hexmarch-faint-{motif}"
            yield tag("g", _MOTIFS[motif], id=id, fill_opacity=0.35, stroke_opacity=0.45)
