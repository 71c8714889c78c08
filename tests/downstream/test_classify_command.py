import json
import subprocess
import sys


def test_from_tables_to_a_saved_classifier_and_new_labels(
    kw2v_command, model_folder, tables, tmp_path
):
    (train, test), saved, new = tables, tmp_path / "saved.zip", tmp_path / "new.txt"
    training = ("--train", train, "--test", test, "--save", saved, "--workers", 1)
    code, out, _ = kw2v_command("classify", model_folder, *training, "--json")
    figures = json.loads(out)
    assert (code, figures["accuracy"], figures["network"]) == (0, 1, "lstm")
    assert kw2v_command("classify", saved, "--test", test)[1].startswith("Accuracy 100.00% on 12")
    new.write_bytes("사과를 샀다\r\n\r\n커피를 샀다\r\n".encode("cp949"))
    rows = json.loads(kw2v_command("classify", saved, "--predict", new, "--json")[1])
    assert [(r["record"], r["label"]) for r in rows] == [(1, "1"), (2, None), (3, "0")]


def test_mistakes_are_one_line_and_come_before_training(kw2v_command, model_folder, tables):
    train, test = tables
    mistakes = {
        ("--test", test): "Give a model with --train",
        ("--train", train, "--save", test): "is not a saved classifier",
        ("--train", train, "--test", "missing.tsv"): "missing.tsv does not exist",
        ("--train", train, "--label-column", "id"): "different labels",
        ("--train", train, "--predict", test): "--predict goes alone",
    }
    for arguments, message in mistakes.items():
        code, out, err = kw2v_command("classify", model_folder, *arguments)
        assert (code, out) == (1, "")
        assert message in err.splitlines()[-1]
        assert "Epoch" not in err


def test_the_probe_joins_the_report_without_torch(model_folder, tables, tmp_path):
    code = "import sys; from kw2v.cli import main; sys.exit(main() or 'torch' in sys.modules)"
    command, report = [sys.executable, "-c", code], tmp_path / "report.html"
    evaluate = ["evaluate", model_folder, "--probe", *tables, "--report", report, "--json"]
    rows = json.loads(subprocess.check_output([*command, *evaluate]))
    assert [row["value"] for row in rows if row["set"] == "linear probe"] == [1]
    assert "48 training and 12 test texts" in report.read_text(encoding="utf-8")


def test_a_network_without_torch_names_the_extra(kw2v_command, model_folder, tables, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    code, _, err = kw2v_command("classify", model_folder, "--train", tables[0])
    assert code == 1
    assert 'pip install ".[torch]"' in err
