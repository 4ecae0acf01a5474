import inspect
import re

import pytest
from schwab.client import Client

from shared.errors import RequestRefused
from shared.services.schwab.api import connected

API = "https://api.schwabapi.com"
WRITE_METHODS = [
    name
    for name, method in inspect.getmembers(Client, inspect.isfunction)
    if not name.startswith("_") and re.search(r"_(post|put|patch|delete)_request", inspect.getsource(method))
]


@pytest.fixture
def client(schwab):
    schwab.open_account()
    with connected() as api:
        yield api.client


def test_the_search_for_write_methods_finds_the_known_ones():
    assert {"place_order", "replace_order", "cancel_order", "preview_order"} <= set(WRITE_METHODS)


@pytest.mark.parametrize("name", WRITE_METHODS)
def test_no_write_method_of_the_client_sends_anything(schwab, client, name):
    known = {"account_hash": schwab.hash_of("12345678"), "order_id": 1, "order_spec": {"orderType": "MARKET"}}
    method = getattr(client, name)
    with pytest.raises(RequestRefused) as refusal:
        method(**{argument: known[argument] for argument in inspect.signature(method).parameters})
    assert schwab.requests == []
    assert known["account_hash"] not in str(refusal.value)
    assert client.get_accounts().status_code == 200
    assert len(schwab.requests) == 1


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("POST", "/trader/v1/accounts"),
        ("PATCH", "/v1/oauth/token"),
        ("POST", "/v1/oauth/token/../../../trader/v1/accounts/AB/orders"),
        ("GET", "/trader/v1/accounts/AB/orders"),
        ("GET", "/trader/v1/accounts/AB%2Forders/transactions"),
        ("GET", "/trader/v1/userPreference"),
    ],
)
def test_only_the_listed_requests_leave(schwab, client, method, path):
    with pytest.raises(RequestRefused):
        client.session.request(method, API + path)
    assert schwab.requests == []


def test_a_listed_path_on_another_host_is_refused(schwab, client):
    with pytest.raises(RequestRefused):
        client.session.get(f"{schwab.url}/trader/v1/accounts")
    assert schwab.requests == []


def test_a_proxy_in_the_environment_does_not_get_around_the_guard(schwab, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", schwab.url)
    with connected() as api, pytest.raises(RequestRefused):
        api.client.place_order("AB", {})
    assert schwab.requests == []
