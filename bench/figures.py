"""A measured value beside its target, and the tables that show them."""

from dataclasses import dataclass
from statistics import median, quantiles


@dataclass(frozen=True)
class Figure:
    work: str
    measured: str
    target: str
    met: bool | None  # None: it could not run here

    @property
    def cells(self):
        return [self.work, self.measured, self.target, {True: "yes", False: "NO", None: "not run"}[self.met]]


def duration(seconds):
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.2f} s"


def p95(samples):
    return quantiles(samples, n=20, method="inclusive")[-1]


def faster(work, ours, theirs, times, statistic=median):
    ours, theirs = statistic(ours), statistic(theirs)
    measured = f"{duration(ours)} against {duration(theirs)}: {theirs / ours:.1f}x"
    return Figure(work, measured, f"{times}x faster", theirs / ours >= times)


def within(work, ours, theirs, times):
    ours, theirs = median(ours), median(theirs)
    measured = f"{duration(ours)} against {duration(theirs)}: {ours / theirs:.2f}x"
    return Figure(work, measured, f"within {times}x", ours / theirs <= times)


def at_most(work, value, limit, unit="", places=0):
    return Figure(work, f"{value:,.{places}f}{unit}", f"at most {limit:,}{unit}", value <= limit)


def markdown(headers, rows):
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [headers, ["---"] * len(headers), *rows])
