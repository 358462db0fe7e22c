from pathlib import Path

from aspectstream.cli.main import main

REVIEWS = [f"The kottu was {word}." for word in ("delicious", "bland", "tasty", "soggy", "excellent", "awful")]


def test_suggestions_from_an_export_pass_the_check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("reviews.csv").write_text("\n".join(["nr;said", *(f"{n};{text}" for n, text in enumerate(REVIEWS))]))
    assert main(["ontology", "suggest", "reviews.csv", "--text-field", "said", "-o", "suggested.ttl"]) == 0
    assert ':Kottu a owl:Class ; rdfs:subClassOf :Food ; :noun "kottu"' in Path("suggested.ttl").read_text()
    assert "give it thousands of reviews" in capsys.readouterr().err
    assert main(["ontology", "check", "suggested.ttl"]) == 0


def test_no_file_is_lost_to_a_mistake(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    pruned = '@prefix : <urn:mine#> . :Food :noun "kottu" .'
    Path("pruned.ttl").write_text(pruned)
    suggest = ["ontology", "suggest", "missing.csv", "--engine", "classic", "-o", "pruned.ttl"]
    assert main(suggest) == 2
    assert main([*suggest, "--ontology", "pruned.ttl"]) == 2
    assert "would overwrite" in capsys.readouterr().err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("pruned.ttl", pruned)]
