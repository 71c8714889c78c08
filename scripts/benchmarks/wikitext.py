"""Wikipedia XML to text against wikiextractor, from a cold start"""

import bz2
import re
import subprocess
import sys
from itertools import cycle
from pathlib import Path

from benchmarks import common

_DUMP_MEGABYTES = 90

# Corpus.build's reader, batches and workers, with writing the text in place of tokenizing it.
_OURS = """
import sys
from pathlib import Path
from kw2v.corpus.records import Summary
from kw2v.corpus.shards import batches, passages
from kw2v.corpus.sources import open_source
from kw2v.workers import Processes, in_order

dump, folder, workers = Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3])

def write(number, records):
    text = "\\n".join(passage for record in records for passage in passages(record))
    (folder / f"{number}.txt").write_bytes(text.encode())

folder.mkdir()
with open_source(dump) as source, Processes(workers) as pool:
    tasks = enumerate(batches(source.records(Summary())))
    for _, result in in_order(lambda task: pool.submit(write, *task), tasks, 3 * workers):
        result.result()
"""


def run(data: Path, scratch: Path) -> None:
    dump = scratch / "dump.xml.bz2"
    size = _write_dump(data / "formats", dump)
    print(
        f"The dump is {size / 1e6:.0f} MB of XML in bz2, made by repeating real pages: one Korean "
        "article for half of the bytes, and 206 English pages for the other half.\n"
    )
    workers = str(common.WORKERS)
    theirs = ["-m", "wikiextractor.WikiExtractor", dump, "-q", "--processes", workers, "-o"]
    commands = {
        "kw2v": ["-c", _OURS, dump, scratch / "0", workers],
        "wikiextractor --no-templates": [*theirs, scratch / "1", "--no-templates"],
        "wikiextractor": [*theirs, scratch / "2"],
    }
    common.header("Program", "Seconds", "Text, MB", "kw2v is faster by")
    times: list[float] = []
    for number, (name, command) in enumerate(commands.items()):
        seconds, _ = common.timed(subprocess.run, [sys.executable, *command], check=True)
        times.append(seconds)
        files = (file for file in (scratch / str(number)).rglob("*") if file.is_file())
        written = sum(file.stat().st_size for file in files)
        ratio = f"{seconds / times[0]:.1f}x" if number else ""
        common.row(name, f"{seconds:.1f}", f"{written / 1e6:.1f}", ratio)


def _write_dump(formats: Path, dump: Path) -> int:
    """Korean pages are spread among English ones, and each page gets an id of its own."""
    korean, english = (
        bz2.decompress((formats / name).read_bytes())
        for name in ("kowiki-one-page.xml.bz2", "enwiki-shortened.xml.bz2")
    )
    page_pattern = re.compile(rb"<page>.*?</page>", re.DOTALL)
    [korean_page] = page_pattern.findall(korean)
    size = korean_size = number = 0
    with bz2.open(dump, "wb") as file:
        file.write(korean[: korean.index(b"<page>")])
        for english_page in cycle(page_pattern.findall(english)):
            pages = [english_page]
            size += len(english_page)
            while korean_size < size:
                pages.append(korean_page)
                korean_size += len(korean_page)
            for page in pages:
                number += 1
                file.write(re.sub(rb"<id>\d+", b"<id>%d" % number, page, count=1) + b"\n")
            if size + korean_size >= _DUMP_MEGABYTES * 1e6:
                break
        file.write(b"</mediawiki>\n")
    return size + korean_size
