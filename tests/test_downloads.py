import hashlib
import json
import socket
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import kw2v
from kw2v import downloads

FILES = {
    "ratings_train.txt": "id\tdocument\tlabel\n1\t배우는 글\t1\n".encode(),
    "ratings_test.txt": "id\tdocument\tlabel\n2\t시험 글\t0\n".encode(),
    "naver_shopping.txt": "5\t빨리 왔어요\n".encode(),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if (content := self.server.files.get(self.path.removeprefix("/data/"))) is None:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", str(len(content) + self.server.missing_bytes))
        self.end_headers()
        return self.wfile.write(content)

    def log_message(self, *arguments):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    checksums = {n: hashlib.sha256(c).hexdigest() for n, c in FILES.items() if "ratings" in n}
    monkeypatch.setitem(
        downloads.CORPORA, "nsmc", replace(downloads.CORPORA["nsmc"], files=checksums)
    )
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked, server.missing_bytes = dict(FILES), [], 0
        monkeypatch.setenv("KW2V_MIRROR", f"http://127.0.0.1:{server.server_port}/data")
        monkeypatch.setenv("KW2V_CACHE", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_files_are_fetched_once_with_their_credit(server, kw2v_command, tmp_path):
    code, out, notes = kw2v_command("download", "nsmc")
    paths = kw2v.download("nsmc")
    assert code == 0
    assert out.splitlines() == [str(tmp_path / "downloads" / path.name) for path in paths]
    assert [path.read_bytes() for path in paths] == list(FILES.values())[:2]
    assert "github.com/e9t/nsmc" in notes
    assert "CC0" in notes
    assert len(server.asked) == 2


def test_a_name_is_a_source_and_never_gives_the_test_file(server, kw2v_command):
    assert kw2v_command("tokenize", "nsmc", "--analyzer", "whitespace")[:2] == (0, "배우는 글\n")
    assert server.asked == ["/data/ratings_train.txt"]


@pytest.mark.parametrize(
    ("name", "content", "missing_bytes", "cause"),
    [
        ("nsmc", b"changed", 0, "checksum is wrong"),
        ("nsmc", None, 0, "HTTP 404"),
        ("naver-shopping", b"half", 100, "broke part of the way"),
        ("naver-shopping", b"\n<!DOCTYPE html><p>Sign in", 0, "web page"),
        ("naver-shopping", b"", 0, "empty"),
    ],
)
def test_a_bad_download_leaves_nothing(server, tmp_path, name, content, missing_bytes, cause):
    server.files, server.missing_bytes = dict.fromkeys(FILES, content), missing_bytes
    with pytest.raises(kw2v.Kw2vError, match=cause):
        kw2v.download(name)
    assert list((tmp_path / "downloads").iterdir()) == []


def test_offline_the_error_says_where_to_put_the_file(monkeypatch, kw2v_command, tmp_path):
    path = tmp_path / "downloads" / "naver_shopping.txt"
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("KW2V_MIRROR", f"http://127.0.0.1:{closed.getsockname()[1]}")
        code, _, error = kw2v_command("download", "naver-shopping", "-q")
        assert (code, error.count("\n")) == (1, 1)
        assert "no connection" in error
        assert downloads.CORPORA["naver-shopping"].address + path.name in error
        assert error.endswith(f"save it as {path}\n")
        path.write_bytes(FILES[path.name])
        assert kw2v.download("naver-shopping") == [path]


def test_a_changed_file_is_replaced_in_the_cache_but_not_in_the_users_folder(tmp_path):
    cached, own = kw2v.download("nsmc")[0], kw2v.download("nsmc", tmp_path / "내 자료")[0]
    for path in (cached, own):
        path.write_bytes(b"edited")
    assert kw2v.download("nsmc")[0].read_bytes() == FILES[cached.name]
    with pytest.raises(kw2v.Kw2vError, match="not the published file"):
        kw2v.download("nsmc", own.parent)
    assert own.read_bytes() == b"edited"


def test_names_are_listed(kw2v_command):
    rows = json.loads(kw2v_command("download", "--json")[1])
    assert [row["name"] for row in rows] == [*downloads.CORPORA, *downloads.TEST_SETS]
    code, _, error = kw2v_command("download", "nsmcc")
    assert code == 1
    assert "choose from nsmc, naver-shopping" in error


@pytest.mark.parametrize("name", downloads.TEST_SETS)
def test_checksums_are_those_of_the_published_files(server, data, name):
    server.files = {path.name: path.read_bytes() for path in (data / "eval").iterdir()}
    [path] = kw2v.download(name)
    assert path.read_bytes() == server.files[path.name]
