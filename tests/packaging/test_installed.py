"""The package as users get it, outside the checkout. Apart from `make test`, as it installs everything anew."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.workers import Workers

PROJECT = Path(__file__).parents[2]
EXPORT = """"Positions for account Individual ...123 as of 02:19 PM ET, 2026/05/11"

"Symbol","Description","Qty (Quantity)","Price","Mkt Val (Market Value)","Cost Basis","Asset Type"
"KO","COCA COLA CO","10","60.00","$600.00","$500.00","Equity"
"""


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "venv", folder)
    return folder / "bin"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_package_works_from_any_folder(source, programs, tmp_path, monkeypatch, request):
    if source == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, PROJECT)
    package = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{PROJECT.as_uri()}"
    run(programs / "pip", "uninstall", "--yes", "pm-cli")
    run(programs / "pip", "install", "--constraint", PROJECT / "requirements.lock", package)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    Path("shared").mkdir()
    Path("shared/__init__.py").write_text("raise ImportError('a folder of the same name shadowed the package')")
    Path("positions.csv").write_text(EXPORT)
    pm_cli = programs / "pm-cli"

    assert "CHIP: agrandaste la posición" in run(pm_cli, "demo")
    assert "KO" in run(pm_cli, "portfolio", "sync", "--csv", "positions.csv")
    assert json.loads(run(pm_cli, "portfolio", "show", "--json"))["positions"][0]["symbol"] == "KO"
    assert len(list(programs.parent.glob("lib/*/site-packages/producers/openclaw/skills/*/SKILL.md"))) == 5

    request.getfixturevalue("redis_server")
    with Workers(tmp_path / "workers.log", command=(pm_cli, "up")):
        assert "KO: segunda opinión" in run(pm_cli, "judgment", "opine", "KO", "--wait")
