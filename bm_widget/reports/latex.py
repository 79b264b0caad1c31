"""A page as LaTeX that needs no package. Charts are left out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import ceil

from bm_widget.reports.blocks import (
    Answer,
    Block,
    Diagram,
    Estimated,
    Heading,
    Inline,
    Math,
    Question,
    Section,
    Table,
    Text,
    Tree,
    is_all_sections,
    outline,
    plain_text,
)
from bm_widget.reports.diagrams import diagram_latex
from bm_widget.reports.tables import Part, parts_across

LINES_ON_A_PAGE = 34  # Of a table. A longer one is cut, since LaTeX would let it run off the page.
_STRETCH = 1.6
_PREAMBLE = r"""\documentclass[a4paper]{article}
\setlength{\parindent}{0pt}\setlength{\parskip}{1ex}
\setlength{\textwidth}{176mm}\setlength{\oddsidemargin}{-8mm}
\setlength{\textheight}{245mm}\setlength{\topmargin}{-22mm}
\ifdefined\pdfpagewidth\pdfpagewidth=\paperwidth\pdfpageheight=\paperheight\fi
\pagestyle{empty}\raggedright
"""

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
    # LaTeX's default font encoding lacks these.
    | {sign: rf"{{\fontencoding{{T1}}\selectfont {sign}}}" for sign in 'ąęįųĄĘĮŲðÐþÞđĐŋŊ«»„"'}
)


def to_latex(title: str, blocks: Sequence[Block], answers: bool) -> str:
    heading = [] if is_all_sections(blocks) else [_title(title)]
    return "\n\n".join([*heading, *_blocks(blocks, answers)]) + "\n"


def document(latex: str) -> str:
    """With pdfLaTeX, a letter that it lacks is printed as a boxed "?", and does not stop it."""
    stand_ins = "".join(
        rf"\ifcsname u8:\detokenize{{{sign}}}\endcsname\else"
        rf"\DeclareUnicodeCharacter{{{ord(sign):04X}}}{{\fbox{{?}}}}\fi" + "\n"
        for sign in sorted(set(latex))
        if not sign.isascii()
    )
    only_pdflatex = f"\\ifdefined\\Umathchar\\else\n{stand_ins}\\fi\n" if stand_ins else ""
    return f"{_PREAMBLE}{only_pdflatex}\\begin{{document}}\n{latex}\\end{{document}}\n"


def _title(text: str) -> str:
    return rf"\subsection*{{{_escape(text)}}}"


def _blocks(blocks: Iterable[Block], answers: bool) -> Iterator[str]:
    for index, block in enumerate(blocks):
        match block:
            case Heading(text):
                yield rf"\subsubsection*{{{_escape(text)}}}"
            case Text():
                yield _inline(block.line, answers)
            case Table():
                for part in parts_across(block):
                    yield from (_table(block, part, rows, answers) for rows in _pages(block, part))
                if answers and block.marked and block.key:
                    yield _escape(block.key)
            case Tree(branches):
                for depth, line in outline(branches, "→"):
                    yield rf"{{\leftskip={1.5 * depth:g}em {_inline(line, answers)}\par}}"
            case Diagram():
                yield diagram_latex(block, _escape)
            case Question():
                yield _question(block, answers)
            case Section(title, inside):
                yield (r"\newpage" if index else "") + _title(title)
                yield from _blocks(inside, answers)


def _question(question: Question, answers: bool) -> str:
    text = "\n\n\\smallskip ".join(_blocks(question.blocks, answers))
    return (
        rf"\medskip\makebox[2em][l]{{\textbf{{{question.number}.}}}}"
        rf"\begin{{minipage}}[t]{{\dimexpr\linewidth-2em}}\raggedright {text}"
        "\n\n"
        rf"\vspace{{{question.room}mm}}\hfill Answer: \rule[-0.5ex]{{10em}}{{0.4pt}}"
        r"\end{minipage}"
    )


def _stretch(table: Table) -> float:
    """How much taller its rows are than a line. Fractions are set at full size, and need more."""
    has_fractions = any(r"\frac" in _inline(cell, True) for row in table.rows for cell in row)
    return 1.5 * _STRETCH if has_fractions else _STRETCH


def _pages(table: Table, part: Part) -> list[list[int]]:
    """The rows that go on each page."""
    pages: list[list[int]] = [[]]
    used, row_lines = 0.0, _stretch(table) / _STRETCH
    for row, cells in enumerate(table.rows):
        wrapped = (len(plain_text(cells[column])) / width for column, width in part.wraps.items())
        lines = max(ceil(max(wrapped, default=0)), row_lines)
        if pages[-1] and used + lines > LINES_ON_A_PAGE:
            pages.append([])
            used = 0
        pages[-1].append(row)
        used += lines
    return pages


def _table(table: Table, part: Part, rows: Iterable[int], answers: bool) -> str:
    def cell(content: Inline, row: int | None, column: int) -> str:
        text = _inline(content, answers).replace(r"$\frac", r"$\displaystyle\frac")
        if width := part.wraps.get(column):
            return rf"\parbox[t]{{{width / 2:g}em}}{{\raggedright {text}\strut}}"
        return rf"\fbox{{{text}}}" if answers and (row, column) in table.marked else text

    def line(contents: Sequence[Inline], row: int | None) -> str:
        return " & ".join(cell(contents[column], row, column) for column in part.columns) + r" \\"

    size = r"\small" if part.is_wide else ""
    layout = "l|" + "r" * (len(part.columns) - 1)
    return "\n".join(
        [
            rf"{{{size}\renewcommand{{\arraystretch}}{{{_stretch(table):g}}}"
            rf"\begin{{tabular}}{{{layout}}}",
            line(table.header, None) + r" \hline",
            *(line(table.rows[row], row) for row in rows),
            r"\end{tabular}}",
        ]
    )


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
    return re.sub(r"[\x00-\x1f\x7f]", " ", text).translate(str.maketrans(_ESCAPES))
