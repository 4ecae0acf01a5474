from datetime import UTC, datetime

import pytest

from shared.preferences import Preferences
from shared.settings import settings


def test_defaults_are_listed_with_decimals_as_strings(pm):
    listed = pm("prefs", "get", "--json").json
    assert (listed["language"], listed["quantity_threshold_pct"], listed["max_weight_pct"]) == ("es", "5", None)


@pytest.mark.parametrize(
    ("key", "typed", "stored"),
    [
        ("language", "English", "en"),
        ("timezone", "america/argentina/buenos aires", "America/Argentina/Buenos_Aires"),
        ("max-weight-pct", "12,5%", "12.5"),
        ("show_amounts", "yes", True),
        ("quiet_hours", "22-8", "22:00-08:00"),
        ("quiet_hours", "none", None),
        ("benchmark", "qqq", "QQQ"),
    ],
)
def test_a_preference_is_read_as_people_type_it(pm, key, typed, stored):
    assert pm("prefs", "set", key, typed).code == 0
    assert list(pm("prefs", "get", key, "--json").json.values()) == [stored]


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        ("language", "fr"),
        ("timezone", "Mars"),
        ("cost_threshold_pct", "-1"),
        ("monthly_budget_usd", "1.500"),
        ("x", "1"),
    ],
)
def test_a_bad_preference_is_refused_by_name_and_changes_nothing(pm, key, typed):
    before = pm("prefs", "get", "--json").json
    refused = pm("prefs", "set", key, typed)
    assert (refused.code, key in refused.err) == (2, True)
    assert pm("prefs", "get", "--json").json == before


def test_quiet_hours_run_across_midnight_in_the_users_zone():
    chosen = Preferences(timezone="America/Argentina/Buenos_Aires", quiet_hours="22:00-08:00")
    quiet = [hour for hour in range(24) if chosen.is_quiet(datetime(2026, 6, 10, hour, tzinfo=UTC))]
    assert quiet == list(range(1, 11))


def test_the_environment_wins_over_the_env_file(home, configure):
    home.mkdir(exist_ok=True)
    (home / ".env").write_text("PM_LLM_MODEL=from-file\nPM_OWNER=+15551234567\n")
    configure(llm_model="from-environment")
    assert (settings().llm_model, settings().owner) == ("from-environment", "+15551234567")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("schwab_url", "http://proxy.invalid"),
        ("whatsapp_target", "Family group"),
        ("database_url", "mysql://user:hunter2@localhost/pm"),
        ("llm_extra_body", "{hunter2"),
    ],
)
def test_a_bad_setting_is_named_without_its_value(pm, configure, name, value):
    configure(**{name: value})
    refused = pm("prefs", "get")
    assert (refused.code, f"PM_{name.upper()}" in refused.err, value in refused.err) == (2, True, False)


def test_a_database_that_is_down_is_a_sentence_and_not_a_traceback(pm, configure, nowhere):
    configure(database_url=f"postgresql://pm:hunter2@{nowhere.removeprefix('http://')}/pm")
    failed = pm("prefs", "get")
    assert (failed.code, "pm-cli doctor" in failed.err, "hunter2" in failed.err) == (1, True, False)
