"""The Procfile's real processes, under `pm-cli up`."""

import subprocess
from contextlib import suppress

import psutil

from tests.support.commands import PM_CLI
from tests.support.servers import eventually

PROCESSES = 2


class Workers:
    def __init__(self, log_file, env=None, command=(PM_CLI, "up")):
        self._log_file, self._env, self._command = log_file, env, command
        self._log_file.touch()
        self.start()

    @property
    def log(self):
        return self._log_file.read_text()

    @property
    def processes(self):
        parent = psutil.Process(self.supervisor.pid)
        return [parent, *parent.children(recursive=True)]

    def start(self):
        ready = self.log.count("Ready:") + PROCESSES
        with self._log_file.open("a") as log:
            self.supervisor = subprocess.Popen(self._command, env=self._env, stdout=log, stderr=log)
        eventually(lambda: self.log.count("Ready:") >= ready or self.supervisor.poll() is not None, 90, "the workers")
        assert self.supervisor.poll() is None, self.log

    def stop(self):
        self.supervisor.terminate()
        return self.supervisor.wait(30)

    def kill(self):
        if self.supervisor.poll() is None:
            for process in self.processes:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.supervisor.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
