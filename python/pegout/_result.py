"""A result folder, read into memory."""

from __future__ import annotations

import base64
import csv
import html
import io
import json
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pandas import DataFrame

DIGEST = "findings.json"
# Otherwise a player called NA or 007 would lose its name.
TEXT_COLUMNS = {
    *("study", "player", "opponent", "other_opponent", "a", "b", "rules", "other_rules"),
    *("tactic", "tactic_a", "tactic_b", "tactics", "parameter", "parameters", "vary", "set_to"),
    *("method", "situation", "measure", "by", "part", "phase", "played", "best", "edit"),
    *("verdict", "decision", "kind", "reason", "choice", "moved_list"),
    *("branch", "file", "lines", "condition", "description"),
    *("submission", "status", "best_player", "alias", "written_for", "played_under", "plays_like"),
}
# What keeps a spreadsheet from taking a name for a formula.
GUARD = r"^'(?=\s*[=+@-]|[\t\r])"


class Result:
    """What a run found. Each CSV file is an attribute, such as `ablation` or `standings`.

    It is read at once, so a later run into the same folder changes only the files at its paths.
    """

    def __init__(self, folder: Path) -> None:
        digest = json.loads((folder / DIGEST).read_bytes())
        self.folder: Path = folder.absolute()
        self.title: str = digest["title"]
        self.games: int = digest["games"]
        self.findings: list[str] = [finding["text"] for finding in digest["findings"]]
        self.warnings: list[str] = digest["warnings"]
        self.plots: list[Path] = [self.folder / plot for plot in digest["plots"]]
        self._pictures = [plot.read_bytes() for plot in self.plots if plot.is_file()]
        self._tables = {file.stem: file.read_bytes() for file in sorted(folder.glob("*.csv"))}
        self._frames: dict[str, DataFrame] = {}

    def __getattr__(self, name: str) -> DataFrame:
        if name.startswith("_") or name not in self._tables:
            tables = ", ".join(vars(self).get("_tables", []))
            raise AttributeError(f"there is no table {name!r}; the tables are {tables}")
        if name not in self._frames:
            self._frames[name] = _frame(self._tables[name])
        return self._frames[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._tables]

    def __repr__(self) -> str:
        warnings = [f"Warning: {warning}" for warning in self.warnings]
        return "\n- ".join([f"{self.title}, in {self.folder}", *self.findings, *warnings])

    def _repr_html_(self) -> str:
        def text(words: str) -> str:
            # In its own element, a dollar sign can't pair up with another as mathematics.
            return html.escape(words).replace("$", "<span>$</span>")

        items = [f"<li>{text(finding)}</li>" for finding in self.findings]
        items += [f"<li><strong>Warning:</strong> {text(it)}</li>" for it in self.warnings]
        pictures = [base64.b64encode(picture).decode() for picture in self._pictures]
        plots = [f'<p><img width="760" src="data:image/png;base64,{it}"></p>' for it in pictures]
        return f"<h3>{text(self.title)}</h3><ul>{''.join(items)}</ul>{''.join(plots)}"


def _frame(table: bytes) -> DataFrame:
    try:
        import pandas as pd
    except ImportError as cause:
        raise ImportError("tables as DataFrames need pandas: pip install pandas") from cause

    columns = next(csv.reader(io.StringIO(table.decode("utf-8-sig"), newline="")))
    names = [column for column in columns if column in TEXT_COLUMNS]
    frame = pd.read_csv(
        io.BytesIO(table),
        dtype=dict.fromkeys(names, str),
        keep_default_na=False,
        na_values={column: [""] for column in columns if column not in TEXT_COLUMNS},
    )
    for column in names:
        frame[column] = frame[column].str.replace(GUARD, "", regex=True)
    return frame
