"""Stand-ins for programs on the PATH, so that no test touches the machine's own."""

import json
import sys
from pathlib import Path

CRONTAB = """
table = folder / "crontab.txt"
if arguments == ["-l"]:
    sys.stdout.write(table.read_text()) if table.exists() else sys.exit("no crontab for you")
else:
    table.write_text(stdin)
"""


class Program:
    """`body` is Python, and sees `arguments`, `stdin` and `folder`."""

    def __init__(self, folder, name, body=""):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self._path, self._log = self.folder / name, self.folder / f"{name}.calls"
        self._log.touch()
        self.does(body)

    def does(self, body):
        self._path.write_text(
            f"#!{sys.executable} -IS\nimport json, pathlib, sys, time\n"
            f"arguments, stdin, folder = sys.argv[1:], sys.stdin.read(), pathlib.Path({str(self.folder)!r})\n"
            f"with open({str(self._log)!r}, 'a') as log: log.write(json.dumps(arguments) + '\\n')\n{body}\n"
        )
        self._path.chmod(0o755)

    @property
    def calls(self):
        return [json.loads(line) for line in self._log.read_text().splitlines()]
