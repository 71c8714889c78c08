"""The methods paragraphs: every setting and version, in sentences that a paper can take."""

from kw2v.evaluation import Comparison, Result
from kw2v.evaluation.intervals import DRAWS, SEED
from kw2v.report.tables import setting
from kw2v.report.wording import Wording

# The loss curve shows these, and the sentences below name the rest.
_TOLD = {"losses", "loss_method", "settings", "versions", "corpus", "engine", "seconds"}


def describe_model(label: str, result: Result, say: Wording) -> str:
    model, record = result.model, result.model.record
    sentences = [
        say("about_size", model=label, words=model.vocabulary_size, size=model.vector_size),
        say(
            "about_tokenizer", settings=_all(model.tokenizer), version=model.analyzer_version or "–"
        ),
    ]
    if corpus := record.get("corpus"):
        sources = setting(corpus.get("sources"))
        sentences.append(
            say("about_corpus", tokens=corpus["tokens"], records=corpus["records"], sources=sources)
        )
    if record.keys() >= {"settings", "engine", "seconds", "versions"}:
        facts = {"engine": record["engine"], "seconds": record["seconds"]}
        versions = _versions(record["versions"])
        sentences.append(
            say("about_training", settings=_all(record["settings"]), versions=versions, **facts)
        )
    if others := {name: value for name, value in record.items() if name not in _TOLD}:
        sentences.append(say("about_rest", settings=_all(others)))
    if not record:
        sentences.append(say("no_record"))
    return " ".join([*sentences, say("about_evaluation", versions=_versions(result.versions))])


def describe_protocols(comparison: Comparison, say: Wording) -> list[str]:
    used = {contest.protocol for contest in comparison.contests}
    return [
        say(f"method_{protocol}", draws=DRAWS, seed=SEED)
        for protocol in ("exact", "composed", "similarity")
        if protocol in used
    ]


def _all(settings: dict) -> str:
    return "; ".join(f"{name}={setting(value)}" for name, value in settings.items())


def _versions(versions: dict[str, str]) -> str:
    return ", ".join(f"{name} {version}" for name, version in versions.items())
