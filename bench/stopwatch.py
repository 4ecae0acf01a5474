"""`python stopwatch.py FD PROGRAM...` runs a program, and writes its start, duration and peak memory to FD.

A child's peak starts from its parent's size, so the parent has to be this small.
"""

import os
import sys
import time

if __name__ == "__main__":
    report, *command = sys.argv[1:]
    started = time.time()
    _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ), 0)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    os.write(int(report), f"{started} {time.time() - started} {peak}".encode())
    sys.exit(os.waitstatus_to_exitcode(status))
