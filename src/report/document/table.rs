//! A table of plain text, for a page or the terminal.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::report::words::{count, one_line};

pub struct Table {
    pub(super) columns: Vec<Column>,
    pub(super) rows: Vec<Vec<String>>,
    omitted: usize,
}

#[derive(Clone)]
pub(super) struct Column {
    pub head: &'static str,
    /// Figures are set flush right, and never broken across lines.
    pub holds_figures: bool,
}

impl Table {
    /// Starts a table with a line for each of these rows. Rows past `most` are only counted.
    pub fn of<Row: Copy>(rows: impl IntoIterator<Item = Row>, most: usize) -> TableBuilder<Row> {
        let mut all = rows.into_iter();
        let shown: Vec<_> = all.by_ref().take(most).collect();
        let rows = vec![Vec::new(); shown.len()];
        TableBuilder { shown, table: Self { columns: Vec::new(), rows, omitted: all.count() } }
    }

    fn push(&mut self, head: &'static str, cells: Vec<String>) {
        let holds_figures = head.starts_with('>');
        self.columns.push(Column { head: head.trim_start_matches('>'), holds_figures });
        self.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(one_line(&cell)));
    }

    /// The narrowest that it could be set, with two letters between columns. Only words can be broken apart.
    pub(super) fn least_letters(&self) -> usize {
        let longest_word =
            |text: &str| text.split(' ').map(UnicodeWidthStr::width).max().unwrap_or(0);
        let of_column = |(index, column): (usize, &Column)| {
            let cells = self.rows.iter().map(|row| {
                if column.holds_figures { row[index].width() } else { longest_word(&row[index]) }
            });
            2 + cells.fold(longest_word(column.head), usize::max)
        };
        self.columns.iter().enumerate().map(of_column).sum()
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// A sentence, after a space, if rows were left out.
    pub fn omission(&self) -> String {
        if self.omitted == 0 {
            return String::new();
        }
        let (shown, all) = (self.rows.len(), count((self.rows.len() + self.omitted) as u64));
        format!(" These are the first {shown} rows of {all}; the CSV files have them all.")
    }

    /// Draws and faults, say, get a column only where there are some.
    #[must_use]
    pub fn without_empty_columns(self) -> Self {
        self.with_columns(|index| self.rows.iter().any(|row| !row[index].is_empty()))
    }

    /// The same for just the column with this head.
    #[must_use]
    pub fn without_empty_column(self, head: &str) -> Self {
        self.with_columns(|index| {
            self.columns[index].head != head || self.rows.iter().any(|row| !row[index].is_empty())
        })
    }

    pub(super) fn with_columns(&self, is_kept: impl Fn(usize) -> bool) -> Self {
        let kept: Vec<_> = (0..self.columns.len()).filter(|&index| is_kept(index)).collect();
        let cells = |row: &Vec<String>| kept.iter().map(|&index| row[index].clone()).collect();
        Self {
            columns: kept.iter().map(|&index| self.columns[index].clone()).collect(),
            rows: self.rows.iter().map(cells).collect(),
            omitted: self.omitted,
        }
    }
}

/// A table that is filled column by column, so that each head stands beside its cells.
pub struct TableBuilder<Row> {
    shown: Vec<Row>,
    table: Table,
}

impl<Row: Copy> TableBuilder<Row> {
    /// A head that starts with `>` is over a column of figures.
    pub fn column<C: ToString>(mut self, head: &'static str, cell: impl Fn(Row) -> C) -> Self {
        self.table.push(head, self.shown.iter().map(|&row| cell(row).to_string()).collect());
        self
    }

    /// Adds a column that is blank in the rows which give nothing.
    pub fn optional<C: ToString>(
        self,
        head: &'static str,
        cell: impl Fn(Row) -> Option<C>,
    ) -> Self {
        self.column(head, |row| cell(row).as_ref().map(C::to_string).unwrap_or_default())
    }

    /// Adds a figure under this head, and then its interval.
    pub fn estimate<Cells: Into<Option<[String; 2]>>>(
        self,
        head: &'static str,
        cells: impl Fn(Row) -> Cells,
    ) -> Self {
        self.optional(head, |row| cells(row).into().map(|[figure, _]| figure))
            .optional(">95% interval", |row| cells(row).into().map(|[_, interval]| interval))
    }

    pub fn build(self) -> Table {
        self.table
    }
}

/// A terminal shows a table in aligned columns.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heads: Vec<_> = self.columns.iter().map(|column| column.head.to_lowercase()).collect();
        let lines = || [&heads].into_iter().chain(&self.rows);
        let width = |column: usize| lines().map(|row| row[column].width()).max().unwrap_or(0);
        let widths: Vec<_> = (0..heads.len()).map(width).collect();
        for row in lines() {
            let mut line = String::new();
            for ((cell, column), width) in row.iter().zip(&self.columns).zip(&widths) {
                let padding = " ".repeat(width - cell.width());
                let parts = if column.holds_figures { [&padding, cell] } else { [cell, &padding] };
                line.extend(["  ", parts[0], parts[1]]);
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        if self.omitted > 0 {
            writeln!(f, "  and {} more", count(self.omitted as u64))?;
        }
        Ok(())
    }
}
