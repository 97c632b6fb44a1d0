"""A table in LaTeX, with booktabs' rules."""

import re
import textwrap
from collections.abc import Iterable

from barsmith.reporting.rendering import Cell, Table

HEADING_WIDTH = 12  # characters, after which a column's heading wraps
_SYMBOLS = str.maketrans(
    {
        **{symbol: f"\\{symbol}" for symbol in "#$%&_{}"},
        **{"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"},
        **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"},
        **{'"': r"\texttt{\char34}", "`": r"\`{}"},
        # At the start of a row, these two would be read as options of the line break before it.
        **{"[": "{[}", "*": "{*}"},
        **{"↑": r"$\uparrow$", "↓": r"$\downarrow$", "±": r"$\pm$", "×": r"$\times$"},
        **{"†": r"$^\dagger$", "−": "$-$", "≤": r"$\leq$", "≥": r"$\geq$", "–": "--"},
        **{"‡": r"$^\ddagger$", "…": r"\ldots{}", "\xa0": "~", "\n": " ", "\r": " "},
    }
)


def as_latex(table: Table) -> str:
    """A float to `\\input`. Each interval stands under its score, which keeps the table narrow."""
    table = table.one_figure_a_cell()
    header = [_heading(text) for text in table.header]
    # Columns of prose, such as definitions, wrap.
    columns = "l" + "".join(
        "p{.6\\linewidth}" if any(len(row[place].text) > 60 for row in table.rows) else "c"
        for place in range(1, len(header))
    )
    signature = escape(table.signature).replace(r"\textbar{}", r"\textbar\allowbreak{}")
    lines = [
        r"% Needs \usepackage{booktabs}. With graphicx too, a wide table shrinks to fit.",
        r"\begin{table*}",
        r"\centering\small\setlength{\tabcolsep}{4pt}",
        r"\providecommand{\resizebox}[3]{#3}",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}{{{columns}}}",
        r"\toprule",
        _line(header),
        r"\midrule",
        *(line for row in table.rows for line in _row(row)),
        r"\bottomrule",
        r"\end{tabular}}",
        table.note and rf"\caption{{{escape(table.note)}}}",
        signature and rf"\smallskip{{\scriptsize\raggedright Signatures: {signature}\par}}",
        r"\end{table*}",
    ]
    return "\n".join(filter(None, lines))


def escape(text: str) -> str:
    """Text that prints as typed, so that two hyphens make no dash either."""
    return "-{}".join(part.translate(_SYMBOLS) for part in re.split("-(?=-)", text))


def _heading(text: str) -> str:
    parts = textwrap.wrap(text, HEADING_WIDTH, break_long_words=False, break_on_hyphens=False)
    stacked = r" \\ ".join(map(escape, parts))
    return rf"\begin{{tabular}}[b]{{@{{}}c@{{}}}}{stacked}\end{{tabular}}" if parts[1:] else stacked


def _row(row: list[Cell]) -> list[str]:
    scores = (rf"\textbf{{{escape(c.text)}}}" if c.is_best else escape(c.text) for c in row)
    if not any(cell.interval for cell in row):
        return [_line(scores)]
    intervals = (c.interval and rf"{{\scriptsize {escape(c.interval)}}}" for c in row)
    return [f"{_line(scores)}[-2pt]", _line(intervals)]


def _line(cells: Iterable[str]) -> str:
    return " & ".join(cells) + r" \\"
