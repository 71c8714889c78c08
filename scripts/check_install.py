"""Check an installation that has no extras: the demo runs, and each extra is asked for by name.

Run it in an empty folder, with the Python of a new environment.
"""

import subprocess
import sys
import zipfile
from pathlib import Path

_WITHOUT_SYSTEM_JAVA = """
import jpype
def not_found(): raise jpype.JVMNotFoundException
jpype.getDefaultJVMPath = not_found
"""
_NEEDS_EXTRA = {
    "okt": _WITHOUT_SYSTEM_JAVA + "kw2v.Tokenizer('okt')('바다')",
    "kiwi": "kw2v.Tokenizer('kiwi')",
    "excel": "kw2v.Corpus.build('table.xlsx')",
    "torch": "kw2v.load('kw2v-demo/model').encoder().to_torch()",
    "keras": "kw2v.load('kw2v-demo/model').encoder().to_keras()",
    "dask": "kw2v.connect('tcp://127.0.0.1:8786').__enter__()",
}


def python(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.executable, *arguments], capture_output=True, encoding="utf-8")


def main() -> None:
    evaluate = ["evaluate", "kw2v-demo/model", "--report", "report.html", "--language", "ko"]
    for command in (["demo"], evaluate, ["info"]):
        run = python("-m", "kw2v", *command)
        if run.returncode:
            sys.exit(f"kw2v {command[0]} failed:\n{run.stderr}")
    with zipfile.ZipFile(Path("table.xlsx"), "w") as workbook:
        workbook.writestr("xl/workbook.xml", "")
    for extra, code in _NEEDS_EXTRA.items():
        error = python("-c", f"import kw2v\n{code}").stderr
        if f'pip install ".[{extra}]"' not in error:
            sys.exit(f"Without the {extra} extra there is no install line:\n{error}")
    print(f"Python {sys.version.split()[0]}: the demo runs, and each missing extra is named.")


if __name__ == "__main__":
    main()
