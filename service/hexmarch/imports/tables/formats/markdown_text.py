"""Converting inline Markdown to plain text, and Obsidian's rollers to `[[dice]]` or `[[table]]`."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from hexmarch import limits
from hexmarch.imports.secret_text import mark_secrets
from hexmarch.imports.sheets import WIKI_ALIAS
from hexmarch.imports.tables.dice_cells import as_notation
from hexmarch.imports.tables.grids.links import link_to
from hexmarch.imports.text import one_line, without_html

# Code and HTML blocks are off, so that a table is found even if indented or inside `<details>`.
PARSER = MarkdownIt("commonmark").enable("table").disable(["code", "html_block", "reference"])
MARK = re.compile(r"[*_`<&\[\]\\]")

_PICTURE = re.compile(
    r"!\[\[[^\[\]]{1,200}?\.(?:png|jpe?g|webp|gif|svg)(?:\\?\|\w*+)?\]\]", re.IGNORECASE
)
# Vaults write a roller's dice again in brackets, for readers who lack the plugin.
_ROLL_SHOWN_AGAIN = re.compile(r"(`dice: ?\d*+d\d[^`]{0,80}+`) \(`\d*+d\d[^`]{0,40}+`\)")
_TIMES = re.compile(r"(?<=\d)\*(?=\d)")
_ROLLER = re.compile(
    r"dice[-+]?(?:-mod)?:\s*+(?:(\d)(?:d1)?)?(?:\[\[([^\[\]]*+)\]\]|\[[^\[\]]*+\]\(([^()]*+)\))?",
    re.IGNORECASE,
)
_TRACKER = re.compile(r"encounter:\s*+(?:([^:]{1,20}+):)?(.*)", re.IGNORECASE)


def plain_words(source: str) -> str:
    """`source` on one line, without its markup, and with its secrets marked."""
    # Cut very long text now to save work. `build_table` cuts it to the limit, with a warning.
    source = mark_secrets(source[: 2 * limits.TEXT_LENGTH])
    if not MARK.search(source):
        return source.strip()
    source = _ROLL_SHOWN_AGAIN.sub(r"\1", _PICTURE.sub("", source) or source)
    # Replace the stars in `2d6*10 or 1d4*5`, which the parser would take for emphasis.
    (inline,) = PARSER.parseInline(_TIMES.sub("\u00d7", source))
    text = "".join(map(_words, inline.children or []))
    return one_line(WIKI_ALIAS.sub(r"\2", text))


def _words(token: Token) -> str:
    if token.type == "code_inline":
        return _rolled(token.content)
    if token.type == "html_inline":
        # A tag that separates words, like `<br>`, becomes a space. Any other becomes nothing.
        return without_html(f"a{token.content}a").strip("a")
    return " " if token.type.endswith("break") else token.content


def _rolled(code: str) -> str:
    if tracked := _TRACKER.fullmatch(code):
        return f"{tracked[1] or ''} {tracked[2]}".strip()
    if not (roller := _ROLLER.match(code)):
        return code
    if target := roller[2] or roller[3]:
        return ", ".join([link_to(target)] * int(roller[1] or 1))
    formula = code.partition(":")[2].partition("|")[0].strip()
    return f"[[{dice}]]" if (dice := as_notation(formula)) else formula
