from aspectstream.alerts.monitor import Monitor
from aspectstream.alerts.priors import load_priors
from aspectstream.model_folder import Manifest, ModelFolder
from tests.alerts.analyses import Branch


def save_model(path, domain, engine, share):
    path.mkdir(parents=True)
    ModelFolder(path, Manifest(domain=domain, engine=engine, aspects=[], complaint_priors={"service": share})).save()
    return path


def test_each_domain_has_the_priors_of_the_model_that_serve_would_run(tmp_path, monkeypatch):
    monkeypatch.setattr("aspectstream.model_folder.MODELS", tmp_path)
    for domain, engine, share in [("inns", "classic", 0.1), ("inns", "neural", 0.2), ("vans", "classic", 0.3)]:
        save_model(tmp_path / domain / engine, domain, engine, share)
    own = [save_model(tmp_path / "a", "vans", "classic", 0.4), save_model(tmp_path / "b", "boats", "classic", 0.5)]

    def shares(*arguments):
        return {domain: priors["service"] for domain, priors in load_priors(*arguments).items()}

    assert shares() == {"inns": 0.2, "vans": 0.3}
    assert shares([], "classic") == {"inns": 0.1, "vans": 0.3}
    assert shares([], "neural") == {"inns": 0.2}
    assert shares(own, "neural") == {"inns": 0.2, "vans": 0.4, "boats": 0.5}


def test_one_entity_in_two_domains_has_a_baseline_and_a_spike_in_each():
    monitor = Monitor({"inns": {"service": 0.05}, "vans": {"service": 0.2}})
    branches = [Branch(domain=domain) for domain in ("inns", "vans")]
    inn, van = monitor.observe([each for b in branches for each in b.reviews(30) + b.reviews(20, 100)]).alerts
    assert (inn.domain, van.domain) == ("inns", "vans") and inn.id != van.id
    assert inn.usual_share < 0.1 < van.usual_share
