"""A page as LaTeX that needs no package. Charts are left out."""

import re
from collections.abc import Iterable

from bm_widget.reports.blocks import (
    Answer,
    Block,
    Estimated,
    Heading,
    Inline,
    Math,
    Table,
    Text,
    Tree,
    outline,
)

# The widest table that fits across A4 at the smallest size. A wider one is cut into parts.
MAX_COLUMNS = 8

_SYMBOLS = {
    "×": r"\times ",
    "−": "-",
    "≥": r"\ge ",
    "≤": r"\le ",
    "→": r"\to ",
    "Σ": r"\sum ",
    "·": r"\cdot ",
    "²": "^2",
    "<": "<",
    ">": ">",
    "|": "|",
}
_ESCAPES = (
    {symbol: f"${command}$" for symbol, command in _SYMBOLS.items()}
    | {special: f"\\{special}" for special in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "[": "{[}",
        "*": "{*}",
    }
)


def to_latex(title: str, blocks: Iterable[Block], answers: bool) -> str:
    parts = [rf"\subsection*{{{_escape(title)}}}", *(_block(block, answers) for block in blocks)]
    return "\n\n".join(filter(None, parts)) + "\n"


def document(latex: str) -> str:
    return (
        "\\documentclass[a4paper]{article}\n\\setlength{\\parindent}{0pt}\\setlength{\\parskip}{1ex}\n"
        "\\addtolength{\\textwidth}{5cm}\\addtolength{\\hoffset}{-2.5cm}\n"
        f"\\begin{{document}}\n{latex}\\end{{document}}\n"
    )


def _block(block: Block, answers: bool) -> str:
    if isinstance(block, Heading):
        return rf"\subsubsection*{{{_escape(block.text)}}}"
    if isinstance(block, Text):
        return _inline(block.line, answers)
    if isinstance(block, Table):
        return "\n\n".join(
            _table(block, first, answers) for first in range(1, len(block.header), MAX_COLUMNS)
        )
    if isinstance(block, Tree):
        return "\n\n".join(
            rf"\hspace*{{{1.5 * depth:g}em}}" + _inline(line, answers)
            for depth, line in outline(block.branches, "→")
        )
    return ""


def _table(table: Table, first: int, answers: bool) -> str:
    columns = [0, *range(first, min(first + MAX_COLUMNS, len(table.header)))]

    def cell(row: int, column: int) -> str:
        content = _inline(table.rows[row][column], answers)
        return rf"\fbox{{{content}}}" if answers and (row, column) in table.marked else content

    lines = [" & ".join(_escape(table.header[column]) for column in columns) + r" \\ \hline"]
    lines += [
        " & ".join(cell(row, column) for column in columns) + r" \\"
        for row in range(len(table.rows))
    ]
    size = r"\scriptsize" if len(columns) > 6 else ""
    layout = "l|" + "r" * (len(columns) - 1)
    start = rf"{{{size}\renewcommand{{\arraystretch}}{{1.6}}\begin{{tabular}}{{{layout}}}"
    return "\n".join([start, *lines, r"\end{tabular}}"])


def _inline(inline: Inline, answers: bool) -> str:
    if isinstance(inline, tuple):
        return "".join(_inline(part, answers) for part in inline)
    if isinstance(inline, Answer):
        return _inline(inline.value, answers) if answers else r"\rule[-0.5ex]{3.5em}{0.4pt}"
    if isinstance(inline, Estimated):
        return rf"$\approx$ \textit{{{_escape(inline.text)}}}"
    if isinstance(inline, Math):
        text = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", inline.text)
        text = re.sub(r"C\(([^,]+), ([^)]+)\)", r"{\1 \\choose \2}", text)
        return f"${text.translate(str.maketrans(_SYMBOLS))}$"
    return _escape(inline)


def _escape(text: str) -> str:
    return " ".join(text.split("\n")).translate(str.maketrans(_ESCAPES))
