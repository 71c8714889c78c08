"""A real notebook kernel: worker processes, progress bars and rich display."""

from jupyter_client.manager import run_kernel

CELL = """
import kw2v
from kw2v.demo.teaching import teaching_sentences
kw2v.train(teaching_sentences() * 3, workers=2, vector_size=50, epochs=1)
"""


def test_training_in_a_cell_shows_a_model_and_no_warning(tmp_path):
    messages = []
    with run_kernel(cwd=str(tmp_path)) as kernel:
        reply = kernel.execute_interactive(CELL, output_hook=messages.append, timeout=120)
    contents = {"stream": [], "execute_result": []}
    for message in messages:
        contents.setdefault(message["msg_type"], []).append(message["content"])
    assert reply["content"]["status"] == "ok"
    assert "Warning" not in "".join(part["text"] for part in contents["stream"])
    assert "mecab" in contents["execute_result"][0]["data"]["text/html"]
