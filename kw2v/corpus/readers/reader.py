"""One pass over files: the right reader for each, then the chosen rows and columns."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, count, islice, repeat
from typing import Any

from kw2v.console import log
from kw2v.corpus.readers import wiki
from kw2v.corpus.readers.cells import cell_text
from kw2v.corpus.readers.delimited import delimited_table
from kw2v.corpus.readers.files import File
from kw2v.corpus.readers.json_items import document_items, line_items
from kw2v.corpus.readers.kinds import kind_of, why_unreadable
from kw2v.corpus.readers.nested import nested_table
from kw2v.corpus.readers.reading import MAX_RECORD_CHARACTERS, Reading, too_long
from kw2v.corpus.readers.sheets import excel_tables, parquet_tables
from kw2v.corpus.readers.table import Row, Table
from kw2v.corpus.readers.xml_elements import xml_table
from kw2v.corpus.records import Record, Summary
from kw2v.errors import InputError
from kw2v.text.intake import SAMPLED_ITEMS, are_token_lists, joined, token_list

# This takes half the time of calling Record, which counts on millions of short lines.
_record: Any = partial(tuple.__new__, Record)


class Reader:
    """Whatever is not passed on is counted in `summary`."""

    def __init__(self, reading: Reading, summary: Summary) -> None:
        self._reading, self._summary = reading, summary
        self._conditions = reading.conditions()
        self._announced: set[tuple[str, str]] = set()

    def records(self, files: Iterable[File]) -> Iterator[Record]:
        return chain.from_iterable(self._record_runs(files))

    def tables(self, files: Iterable[File]) -> Iterator[Table]:
        for file, kind in self._readable(files):
            if (tables := self._tables(file, kind, has_labels=True)) is None:
                raise _no_columns(file, "a label")
            yield from tables

    def rows(self, table: Table) -> Iterator[Row]:
        """The chosen rows, with the text as their first cell."""
        return self._chosen(table, [self._text_column(table)])

    def labelled_rows(self, table: Table, label_column: str | int | None) -> Iterator[Row]:
        """The chosen rows, with the text and the label as their first cells."""
        text = self._text_column(table)
        label = table.label_column(label_column, text)
        if label_column is None:
            self._announce(table, "labels", label)
        return self._chosen(table, [text, label])

    def _record_runs(self, files: Iterable[File]) -> Iterator[Iterator[Record]]:
        for file, kind in self._readable(files):
            if (tables := self._tables(file, kind)) is not None:
                yield from map(self._table_records, tables)
            elif self._reading.columns():
                raise _no_columns(file, "--text-column or --where")
            elif kind == "dump":
                with file.open() as stream:
                    yield wiki.read_dump(stream, file.name, self._summary)
            elif kind == "extracted":
                lines = (line + "\n" for line in file.lines())
                yield wiki.read_extracted(lines, file.name, self._summary)
            elif kind == "lines" and are_token_lists(file.first_lines()):
                yield map(_token_record, file.lines(), repeat(file.name), count(1))
            else:
                rest = repeat(file.name), count(1), repeat(None), repeat(False)
                yield map(_record, zip(file.lines(), *rest))  # noqa: B905

    def _readable(self, files: Iterable[File]) -> Iterator[tuple[File, str]]:
        for listed in files:
            file = replace(listed, given_encoding=self._reading.encoding)
            if not file.head:
                continue
            kind = kind_of(file, self._reading.format)
            if kind == "zip":
                yield from self._readable(file.members())
            elif not (problem := why_unreadable(file, kind)):
                yield file, kind
            elif file.is_named:
                raise InputError(f"{file.name} is {problem[0]}, not text: {problem[1]}.")
            else:
                self._summary.skip(file.name, f"it is {problem[0]}")

    def _tables(self, file: File, kind: str, has_labels: bool = False) -> Iterator[Table] | None:
        """None if the file has no columns."""
        tables: Iterable[Table]
        if kind == "excel":
            tables = excel_tables(file, self._reading, self._summary, has_labels)
        elif kind == "parquet":
            tables = parquet_tables(file)
        elif kind == "xml":
            tables = [xml_table(file)]
        elif kind in ("json", "jsonl"):
            tables = [self._json_table(file, kind)]
        elif kind == "lines" and are_token_lists(file.first_lines()):
            return None
        elif kind in ("csv", "tsv", "lines") and (
            table := delimited_table(file, kind, self._reading.columns(), self._summary)
        ):
            tables = [table]
        else:
            return None
        return (table for table in tables if table.sample)

    def _json_table(self, file: File, kind: str) -> Table:
        def items(keys: list[str] | None) -> Iterator[tuple[int, Any]]:
            # The first look, which asks for no keys, must not count broken lines twice.
            summary = Summary() if keys is None else self._summary
            return line_items(file, summary) if kind == "jsonl" else document_items(file)

        table = nested_table(file.name, items)
        if not table.sample:
            list(items([]))
        elif table.sample.keys() >= {"id", "url", "title", "text"} and all(
            "curid=" in str(url) for url in table.sample["url"]
        ):
            table.usual_text, table.extract = "text", wiki.extracted_passages
        return table

    def _table_records(self, table: Table) -> Iterator[Record]:
        name, extract, rows = table.name, table.extract, self.rows(table)
        first = list(islice(rows, SAMPLED_ITEMS))
        is_tokens = are_token_lists(cells[0] for _, cells in first)
        for number, cells in chain(first, rows):
            text = cells[0] if type(cells[0]) is str else cell_text(cells[0])
            if len(text) > MAX_RECORD_CHARACTERS:
                raise too_long(f"{name}, record {number}")
            if is_tokens:
                yield _token_record(cells[0], name, number)
            else:
                yield _record((text, name, number, extract, False))

    def _text_column(self, table: Table) -> str:
        column = table.text_column(self._reading.text_column)
        if self._reading.text_column is None:
            self._announce(table, "text", column)
        return column

    def _announce(self, table: Table, role: str, column: str) -> None:
        if (role, column) not in self._announced:
            self._announced.add((role, column))
            log.info("%s: taking the %s from column %s.", table.name, role, table.describe(column))

    def _chosen(self, table: Table, columns: list[str]) -> Iterator[Row]:
        tested = [table.column(condition.column, "--where") for condition in self._conditions]
        rows = table.select(columns + tested)
        return self._meeting_conditions(rows, len(columns), table, tested) if tested else rows

    def _meeting_conditions(
        self, rows: Iterator[Row], start: int, table: Table, tested: list[str]
    ) -> Iterator[Row]:
        name, conditions, has_chosen = table.name, list(enumerate(self._conditions, start)), False
        for number, cells in rows:
            for place, condition in conditions:
                try:
                    if not condition.holds(cells[place]):
                        self._summary.leave_out()
                        break
                except ValueError as error:
                    raise InputError(
                        f'{name}, record {number}: "{cell_text(cells[place])[:40]}" cannot be '
                        f'tested for "{condition.text}"; {error}.'
                    ) from None
            else:
                has_chosen = True
                yield number, cells
        if not has_chosen:
            held = "; ".join(f"{column} holds {table.values(column)}" for column in tested)
            log.info("%s: no row meets the conditions. In its first rows, %s.", name, held)


def _token_record(cell: Any, name: str, number: int) -> Record:
    tokens = token_list(cell)
    return Record(cell_text(cell) if tokens is None else joined(tokens), name, number, None, True)


def _no_columns(file: File, purpose: str) -> InputError:
    return InputError(
        f"{file.name} is running text, with no columns for {purpose}: give a table, "
        "or name its format with --format."
    )
