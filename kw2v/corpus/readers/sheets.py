"""Tables that a library parses: Excel, Parquet and pandas."""

import io
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, Any

from kw2v.corpus.readers.cells import cell_text
from kw2v.corpus.readers.files import File
from kw2v.corpus.readers.grid import Layout, unique_names
from kw2v.corpus.readers.nested import nested_table
from kw2v.corpus.readers.reading import Reading
from kw2v.corpus.readers.table import SAMPLE_ROWS, Row, Table
from kw2v.corpus.records import Summary
from kw2v.errors import InputError, import_extra

_PARQUET_BATCH = 1024


def excel_tables(
    file: File, reading: Reading, summary: Summary, has_labels: bool
) -> Iterator[Table]:
    """The largest visible sheet that has text, and the others with the same text column."""
    calamine = import_extra("python_calamine", "excel")
    try:
        book = calamine.CalamineWorkbook.from_filelike(_in_memory(file))
        shown = [
            s.name for s in book.sheets_metadata if s.visible == calamine.SheetVisibleEnum.Visible
        ]
        # Merged cells take a second pass over the sheet, and .ods files do not report them.
        merges = (has_labels or bool(reading.where)) and file.suffix != ".ods"
        loaded = (book.get_sheet_by_name(name, load_merged_cells=merges) for name in shown)
        sheets = [sheet for sheet in loaded if sheet.height]
    except calamine.CalamineError as error:
        raise InputError(
            f"{file.name} cannot be read as a workbook ({error}): "
            "save it again from Excel, with no password."
        ) from None
    if not sheets:
        return
    names = [f"{file.name}, sheet {s.name}" if len(sheets) > 1 else file.name for s in sheets]
    tables = [_sheet_table(*pair, reading, summary) for pair in zip(names, sheets, strict=True)]

    def merit(place: int) -> tuple[bool, int]:
        table, wanted = tables[place], reading.text_column
        has_text = table.text_candidates() if wanted is None else table.find(wanted)
        return bool(has_text), sheets[place].height * sheets[place].width

    column = tables[max(range(len(tables)), key=merit)].text_column(reading.text_column)
    for table in tables:
        if column in table.sample:
            table.usual_text = column
            yield table
        else:
            summary.skip(table.name, f"it has no column {column}")


def _sheet_table(name: str, sheet: Any, reading: Reading, summary: Summary) -> Table:
    def rows() -> Iterator[tuple[int, list[Any]]]:
        numbered = enumerate(sheet.iter_rows(), 1)
        return (row for row in numbered if any(cell != "" for cell in row[1]))

    layout = Layout.of(islice(rows(), SAMPLE_ROWS), reading.columns())

    def select(columns: list[str]) -> Iterator[Row]:
        places = layout.positions(columns)
        summary.leave_out(layout.titles)
        merged_into = _merged_rows(sheet, places[1:]) if places[1:] else {}
        tops: dict[tuple[int, int], Any] = {}
        for number, cells in rows():
            if merged_into:
                for place in places[1:]:
                    top = merged_into.get((number, place))
                    cells[place] = tops.setdefault(top, cells[place]) if top else cells[place]
            if number > layout.header_number and cells != layout.header:
                yield number, [cells[place] for place in places]

    return Table(name, layout.sample, select)


def _merged_rows(sheet: Any, places: list[int]) -> dict[tuple[int, int], tuple[int, int]]:
    """A value in merged cells, such as a speaker's name, belongs to every row that they span."""
    from python_calamine import CalamineError

    try:
        ranges = sheet.merged_cell_ranges
    except CalamineError:
        return {}
    return {
        (row + 1, place): (top, place)
        for (top, left), (bottom, _) in ranges
        if (place := left - sheet.start[1]) in places
        for row in range(top, min(bottom, sheet.end[0]) + 1)
    }


def parquet_tables(file: File) -> Iterator[Table]:
    from pyarrow import ArrowException, parquet

    with file.path.open("rb") if file.is_plain else _in_memory(file) as stream:

        def items(columns: list[str] | None = None) -> Iterator[tuple[int, Any]]:
            try:
                batches = parquet.ParquetFile(stream).iter_batches(_PARQUET_BATCH, columns=columns)
                yield from enumerate(chain.from_iterable(b.to_pylist() for b in batches), 1)
            except (ArrowException, OSError, UnicodeDecodeError):
                raise InputError(
                    f"{file.name} is cut off or is not a Parquet file: download or copy it again."
                ) from None

        yield nested_table(file.name, items)


def _in_memory(file: File) -> IO[bytes]:
    with file.open() as stream:
        return io.BytesIO(stream.read())


def frame_table(frame: Any) -> Table:
    names = unique_names(map(cell_text, frame.columns))

    def cells(rows: Any, name: str) -> list[Any]:
        column = rows.iloc[:, names.index(name)]
        return column.astype(object).where(column.notna(), None).tolist()

    def select(columns: list[str]) -> Iterator[Row]:
        return enumerate(zip(*(cells(frame, name) for name in columns), strict=True), 1)

    return Table("The DataFrame", {n: cells(frame.head(SAMPLE_ROWS), n) for n in names}, select)
