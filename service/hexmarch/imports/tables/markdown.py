"""Tables among the prose of a Markdown file, with the links of Obsidian's dice roller."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.token import Token

from hexmarch import limits
from hexmarch.errors import Refusal
from hexmarch.imports.sheets import Line, Sheet, read_delimited
from hexmarch.imports.tables.collector import TableCollector, table_name
from hexmarch.imports.tables.grids import add_grid
from hexmarch.imports.tables.headers import Grid, find_grids
from hexmarch.imports.tables.keys import as_notation, find_dice, read_key
from hexmarch.imports.text import check_lines, one_line, quoted, too_large, without_html

# A table counts even when it is indented, or inside `<details>`.
_PARSER = MarkdownIt("commonmark").enable("table").disable(["code", "html_block", "reference"])

_UNDER_HEADER = re.compile(r"^(?=.*?\|)[ \t>|:]*+-[-|: \t]*+$", re.MULTILINE)
_HEADING_OR_FENCE = re.compile(r"^(?:#{1,6} \w|```)", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
_MARK = re.compile(r"[*_`<&\[\]\\]")
_TIMES = re.compile(r"(?<=\d)\*(?=\d)")
_BLOCK_ID = re.compile(r"\^([\w-]{1,100})")
_RULE = re.compile(r":?-+:?")
_WIKI_LINK = re.compile(r"\[\[([^\[\]|]*+)\|([^\[\]]*+)\]\]")
_ROLLER = re.compile(r"dice[-+]?(?:-mod)?:\s*+(?:(\d)(?:d1)?)?(\[\[([^\[\]]*+)\]\])?", re.I)


@dataclass(slots=True)
class _Block:
    """What Markdown takes for one table. Rows typed straight under it are swept in too."""

    heading: str
    lines: list[Line] = field(default_factory=list)


class _Tokens(list[Token]):
    """The parser fills out short rows, so a small file can ask for millions of cells."""

    def append(self, token: Token) -> None:
        if len(self) == limits.MARKDOWN_TOKENS:
            raise _too_much()
        super().append(token)


def is_markdown(text: str) -> bool:
    if _UNDER_HEADER.search(text):
        return True
    # A title or comment above a CSV table looks like a heading.
    return bool(_HEADING_OR_FENCE.search(text)) and not any(find_grids(read_delimited(text).lines))


def read_markdown(text: str, collector: TableCollector) -> None:
    check_lines(text)
    if len(_MARK.findall(text)) > limits.MARKDOWN_TOKENS:
        raise _too_much()
    text = _FRONT_MATTER.sub(lambda matter: "\n" * matter[0].count("\n"), text)
    tokens = _Tokens()
    _PARSER.block.parse(text, _PARSER, {}, tokens)
    for block in list(_blocks(tokens)):
        grids = [grid for lines, id in _by_block_id(block.lines) for grid in _grids(lines, id)]
        for grid in grids:
            grid.title = grid.title or block.heading
            grid.name = grid.name or grid.title
            add_grid(grid, Sheet(block.lines), collector)
        if block.lines and not grids:
            first = block.lines[0]
            collector.report.warn(
                "tables that are not for rolling",
                f"Line {first.number}: a table was skipped, as {quoted(first.first)} is not a die "
                "with totals under it.",
            )


def _blocks(tokens: list[Token]) -> Iterator[_Block]:
    heading, block, column = "", None, 0
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            heading = _plain(tokens[index + 1].content)
        elif token.type == "table_open":
            yield (block := _Block(heading))
        elif block and token.type == "tr_open":
            block.lines.append(Line((token.map or [0])[0] + 1, {}))
            column = 0
        elif block and token.type in ("th_open", "td_open"):
            if cell := _plain(tokens[index + 1].content):
                block.lines[-1].cells[column] = cell
            column += 1
        elif block and token.type == "table_close":
            block.lines[:] = [line for line in block.lines if not _is_empty(line)]
            after = tokens[index + 2] if index + 2 < len(tokens) else token
            if _BLOCK_ID.fullmatch(after.content):
                block.lines.append(Line((after.map or [0])[0] + 1, {0: after.content}))


def _is_empty(line: Line) -> bool:
    return all(_RULE.fullmatch(cell) for cell in line.cells.values())


def _by_block_id(lines: list[Line]) -> Iterator[tuple[list[Line], str]]:
    start = 0
    for index, line in enumerate(lines):
        if len(line.cells) == 1 and (id := _BLOCK_ID.fullmatch(line.first)):
            yield lines[start:index], id[1]
            start = index + 1
    yield lines[start:], ""


def _grids(lines: list[Line], id: str) -> list[Grid]:
    grids = list(find_grids(lines, among_prose=True)) or _unnumbered(lines)
    if grids:
        grids[-1].name = id
    return grids


def _unnumbered(lines: list[Line]) -> list[Grid]:
    """One column headed by a die, whose rows are its faces in order."""
    if len(lines) < 2 or any(len(line.cells) > 1 for line in lines):
        return []
    header, *rows = lines
    if not find_dice(header.first) or any(read_key(row.first) for row in rows):
        return []
    body = [Line(row.number, {0: str(face), 1: row.first}) for face, row in enumerate(rows, 1)]
    return [Grid(Line(header.number, {0: header.first}), [0], body=body)]


def _plain(source: str) -> str:
    """The words of a cell or heading, with each roller link as `[[dice]]` or `[[table]]`."""
    # Past the limit it will be cut short, with a warning.
    source = source[: 2 * limits.TEXT_LENGTH]
    if not _MARK.search(source):
        return source.strip()
    # `2d6*10 or 1d4*5` is not emphasis.
    (inline,) = _PARSER.parseInline(_TIMES.sub("\u00d7", source))
    text = "".join(map(_words, inline.children or []))
    return one_line(_WIKI_LINK.sub(r"\2", text))


def _words(token: Token) -> str:
    if token.type == "code_inline":
        return _rolled(token.content)
    if token.type == "html_inline":
        # Whether the tag parts the words round it.
        return without_html(f"a{token.content}a").strip("a")
    return " " if token.type.endswith("break") else token.content


def _rolled(code: str) -> str:
    if not (roller := _ROLLER.match(code)):
        return code
    if roller[2]:
        # `Note#^block`, `Note^block` and `Note#Heading` each end in the table's name.
        name = table_name(re.split("[#^]", roller[3].partition("|")[0])[-1])
        return ", ".join([f"[[{name}]]"] * int(roller[1] or 1))
    formula = code.partition(":")[2].partition("|")[0].strip()
    return f"[[{dice}]]" if (dice := as_notation(formula)) else formula


def _too_much() -> Refusal:
    return too_large(
        f"A Markdown file has at most {limits.MARKDOWN_TOKENS // 3:,} cells and paragraphs, "
        f"and {limits.MARKDOWN_TOKENS:,} marks."
    )
