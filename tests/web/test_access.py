from base64 import b64encode

import pytest

from aspectstream.cli.main import main
from aspectstream.errors import UserError
from aspectstream.settings import Secret
from aspectstream.web.access import Access
from aspectstream.web.settings import DashboardSettings
from tests.web.dashboard import Topics, dashboard_on

REVIEW = b'{"text": "Fine."}'


@pytest.fixture(scope="module")
def dashboard(kafka, domains):
    with dashboard_on(Topics(kafka), domains, behind_proxy=True, allowed_host=("Reviews.example",)) as dashboard:
        yield dashboard


def basic(credentials):
    return {"Authorization": "Basic " + b64encode(credentials.encode()).decode()}


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "192.0.2.1"])
def test_off_loopback_it_needs_a_password_or_a_proxy(host):
    with pytest.raises(UserError, match="--behind-proxy"):
        Access(DashboardSettings(host=host))
    with pytest.raises(UserError, match="--behind-proxy"):
        Access(DashboardSettings(host=host, password=Secret("")))
    Access(DashboardSettings(host=host, behind_proxy=True))
    Access(DashboardSettings(host=host, password=Secret("open sesame")))


def test_the_command_refuses_in_one_line_before_it_listens(capsys, free_port):
    assert main(["dashboard", "--host", "0.0.0.0", "--broker", f"127.0.0.1:{free_port()}"]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert "ASPECTSTREAM_PASSWORD" in line


def test_an_empty_password_file_stops_the_start(tmp_path):
    (tmp_path / "password").write_text("\n")
    with pytest.raises(UserError, match="is empty"):
        Access(DashboardSettings(password_file=tmp_path / "password"))


def test_a_password_guards_everything_but_the_probes(start_dashboard, tmp_path):
    (tmp_path / "password").write_text("sésame: ouvre\n", encoding="utf-8")
    dashboard = start_dashboard(password_file=tmp_path / "password")
    for path, body in [("/", None), ("/api/view", None), ("/analyze", REVIEW)]:
        for wrong in [{}, basic("me:sésame"), basic("sésame: ouvre"), {"Authorization": "Basic é="}]:
            answer = dashboard.request(path, wrong, body)
            assert answer.refusal == (401, "password")
            assert answer.headers["WWW-Authenticate"].startswith("Basic")
        assert dashboard.request(path, basic("me:sésame: ouvre") | {"Host": "any.example"}, body).status == 200
    assert dashboard.request("/healthz").body == b"ok\n"
    assert dashboard.request("/analyze", basic("me:sésame: ouvre") | {"Origin": "null"}, REVIEW).status == 403


@pytest.mark.parametrize("host", ["localhost:8080", "127.0.0.1", "[::1]:80", "10.1.2.3:8080", "reviews.example.:443"])
def test_its_own_host_names_are_served(dashboard, host):
    assert dashboard.request("/api/view", {"Host": host}).status == 200


@pytest.mark.parametrize("host", ["other.example", "localhost.other.example", "127.0.0.1.other.example:80", "[", ""])
def test_a_rebound_host_name_is_refused_even_behind_a_proxy(dashboard, host):
    headers = {"Host": host, "X-Forwarded-Host": "reviews.example"}
    assert dashboard.request("/api/view", headers).refusal == (403, "unknown_host")


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_other_sites_cannot_call_it(dashboard, headers):
    for path, body, method in [("/api/view", None, "GET"), ("/analyze", REVIEW, "POST"), ("/analyze", None, "OPTIONS")]:
        answer = dashboard.request(path, headers, body, method)
        assert answer.refusal == (403, "cross_site")
        assert not [name for name in answer.headers if name.lower().startswith("access-control")]


@pytest.mark.parametrize("query", ["entity=%ED%A0%80", "search=%00%FF", "theme=a&theme=b", "entity=';--", "x"])
def test_an_odd_name_matches_nothing(dashboard, query):
    assert dashboard.request(f"/api/view?{query}").json["sentences"]["reviews"] == []


def test_other_sites_may_link_to_it(dashboard):
    assert dashboard.request("/?theme=x", {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}).status == 200


def test_its_own_page_may_call_it_through_a_proxy_that_replaces_the_host(dashboard):
    assert dashboard.request("/analyze", {"Origin": "http://reviews.example"}, REVIEW).status == 200


@pytest.mark.parametrize("path", ["/", "/main.js", "/api/view", "/api/view?period=x", "/missing"])
def test_every_answer_has_the_strict_headers(dashboard, path):
    headers = dashboard.request(path).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["X-Content-Type-Options"], headers["Cache-Control"]) == ("nosniff", "no-store")
