#!/usr/bin/env bash
# Every kind of table goes through pdfLaTeX and XeLaTeX, fits the page, and keeps odd names as text.
set -euo pipefail
source .ci/tools.sh
need_debian texlive-latex-recommended texlive-xetex lmodern fonts-wqy-microhei poppler-utils

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"$PEGOUT" run tests/fixtures/odd-names.toml --out "$scratch" >/dev/null
cd "$scratch"

# The engine, more for the preamble, and how it should show the name with Chinese letters.
typeset_with() {
  {
    printf '%s\n' '\documentclass{article}\usepackage{booktabs}' "$2" '\begin{document}'
    printf '\\input{%s}\\par\\bigskip\n' tables/*.tex
    echo '\end{document}'
  } >all.tex
  "$1" -halt-on-error -interaction=nonstopmode all.tex &>/dev/null || { tail -n 30 all.log; exit 1; }
  pdftotext -layout all.pdf - | tr -d ' \n' >all.txt
  for name in '50%&$x_1^{2}\' '<b>x</b>' "$3"; do
    grep -qF "$name" all.txt || { echo "$1 lost $name"; exit 1; }
  done
}

typeset_with pdflatex '' '[U+73A9][U+5BB6]'
if grep -A1 Overfull all.log; then exit 1; fi
typeset_with xelatex '\usepackage{fontspec}\setmainfont{WenQuanYi Micro Hei}' 'Zoë玩家'
echo "$(find tables -name '*.tex' | wc -l) tables are set by both engines"
