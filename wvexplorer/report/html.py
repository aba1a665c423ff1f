"""A report as HTML: one file for a browser, or a result for the window's preview."""

import base64
from collections.abc import Callable, Iterable
from html import escape
from itertools import compress

from wvexplorer.report.document import Block, Caption, Document, Paragraph, Picture, Tabular
from wvexplorer.report.layout import PADDING, SIZES
from wvexplorer.report.text import runs_from_right

STYLE = f"""
table {{ border-collapse: collapse; margin-bottom: 8px }}
td, th {{ padding: 1px {PADDING}px; font-size: {SIZES["table"]}px; vertical-align: top }}
th {{ border-top: 1px solid #000; border-bottom: 1px solid #000; vertical-align: bottom }}
.last td {{ border-bottom: 1px solid #000 }}
.even {{ background-color: #f4f5f7 }}
.low td {{ vertical-align: bottom }}
.remark {{ color: #4d5661; font-size: {SIZES["remark"]}px }}
.caption {{ font-size: {SIZES["caption"]}px; margin-top: 12px; margin-bottom: 6px }}
.reference {{ margin: 4px 0 4px 24px; text-indent: -24px }}
"""
_BROWSER_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1d2329; background: #fff }
body { max-width: 1000px; margin: 2em auto; padding: 0 1em }
h2 { margin-top: 2em } img { max-width: 100%; height: auto } div { overflow-x: auto }
td, th, .remark, .caption { font-size: 14px } td, th { padding: 2px 8px }
td { white-space: nowrap } td.long { white-space: normal; min-width: 14em }
"""
_TAGS = {"title": "h1", "heading": "h2"}
_LONG = 24  # characters in a cell that a browser may wrap


def web_page(document: Document) -> bytes:
    def source(picture: Picture) -> str:
        return f"data:image/svg+xml;base64,{base64.b64encode(picture.svg.encode()).decode()}"

    head = f'<meta charset="utf-8"><title>{escape(document.title)}</title><style>{STYLE}{_BROWSER_STYLE}</style>'
    body = "\n".join(markup(section, source) for section in document.sections)
    return f'<!DOCTYPE html>\n<html lang="en"><head>{head}</head><body>\n{body}\n</body></html>\n'.encode()


def markup(blocks: Iterable[Block], source: Callable[[Picture], str]) -> str:
    """`source` gives each picture's address."""
    lines = []
    for block in blocks:
        if isinstance(block, Paragraph):
            tag = _TAGS.get(block.style, "p")
            text = "".join(f"<i>{each}</i>" if i % 2 else each for i, each in enumerate(map(escape, block.pieces)))
            lines.append(f'<{tag} class="{block.style}" {_direction(block.pieces[0])}>{text}</{tag}>')
        elif isinstance(block, Picture):
            size = 'width="{:.0f}" height="{:.0f}"'.format(*block.size)
            image = f'<img alt="{escape(block.alternative)}" {size} src="{source(block)}">'
            lines += [f"<p>{image}</p>", _caption(block.caption)]
        else:
            lines += [_caption(block.caption), _table(block)]
    return "\n".join(lines)


def _direction(text: str) -> str:
    return 'dir="rtl"' if runs_from_right(text) else 'dir="ltr"'


def _caption(caption: Caption) -> str:
    return f'<p class="caption"><strong>{caption.label}</strong>{escape(caption.ending)}</p>'


def _table(table: Tabular) -> str:
    sides = [f'align="{escape(side.replace("centre", "center"))}"' for side in table.alignments]

    def line(tag: str, cells: list[str], details: Iterable[str], kind: str = "") -> str:
        parts = zip(sides, details, cells, strict=True)
        inner = "".join(f"<{tag} {side}{more} {_direction(text)}>{escape(text)}</{tag}>" for side, more, text in parts)
        return f'<tr class="{kind}">{inner}</tr>\n'

    widths = [f' width="{width}"' for width in table.widths] or [""] * len(sides)
    rows = ""
    for i, cells in enumerate(table.rows, 1):
        kinds = compress(("even", "last", "low"), (i % 2 == 0, i == len(table.rows), table.sits_low(cells)))
        rows += line("td", cells, (' class="long"' if len(cell) > _LONG else "" for cell in cells), " ".join(kinds))
    return f"<div><table><thead>{line('th', table.headings, widths)}</thead>{rows}</table></div>"
