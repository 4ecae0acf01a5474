import pytest

from producers.demo.script import SCRIPTS


@pytest.mark.parametrize("language", ["es", "en"])
def test_the_demo_tells_its_story_and_leaves_the_users_world_alone(
    pm, language, home, gateway, model, yahoo, tmp_path, monkeypatch
):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    shown, script = pm("demo", "--language", language), SCRIPTS[language]
    assert shown.code == 0, shown.err
    assert shown.out.startswith("SAMPLE DATA")
    assert all(reply["headline"] in shown.out for reply in (script.on_opening, script.on_adding, script.on_closing))
    assert script.with_invented_figure["market_read"] not in shown.out
    assert {path.suffix for path in tmp_path.glob("pm-demo-*/**/*")} >= {".png", ".html"}
    assert (gateway.requests, model.requests, yahoo.requests, list(home.glob("*"))) == ([], [], [], [])
