from dataclasses import asdict

from producers.cli import output
from producers.cli.options import Json
from shared.errors import PmError
from shared.flows.doctor import examine
from shared.flows.doctor.finding import Finding, Status


def _table(findings: dict[str, Finding]) -> str:
    rows = []
    for name, found in findings.items():
        rows.append((name, found.status.upper() if found.status is Status.PROBLEM else found.status, found.detail))
        if found.fix:
            rows.append(("", "", f"Fix: {found.fix}"))
    return output.table(["Check", "Status", "Detail"], rows)


def command(as_json: Json = False) -> None:
    """Check every part, and say how to fix what is wrong. Exits 1 if there is a problem."""
    with output.progress("Checking"):
        findings = examine()
    problems = [name for name, found in findings.items() if found.status is Status.PROBLEM]
    if as_json:
        checks = [{"name": name, **asdict(found)} for name, found in findings.items()]
        output.show_json({"ok": not problems, "checks": checks})
    else:
        output.show(_table(findings))
    if problems:
        raise PmError(f"Something is wrong with: {', '.join(problems)}. Each has its fix in the report.")
