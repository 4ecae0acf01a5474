"""Prints what the guard catches in the public samples, and the share of good replies that it rejects."""

import argparse
import json
import os
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

from bench.guard import samples
from bench.guard.bundles import rejection
from bench.guard.scenarios import SCENARIOS

MAX_REJECTED_SHARE = 0.02
MIN_GOOD_REPLIES = 200


def report_spans(folder: Path) -> bool:
    spans = list(samples.labelled_spans(folder))
    missed_alone = [span for span in spans if not span.is_caught(span.text)]
    missed_in_place = [span for span in spans if not span.is_caught(span.sentence)]
    print(f"Labelled spans: {len(spans)}")
    print(f"  caught by themselves:     {len(spans) - len(missed_alone)}")
    print(f"  caught in their sentence: {len(spans) - len(missed_in_place)}")
    exceptions = dict.fromkeys(missed_alone + missed_in_place)
    for span in exceptions:
        policy = samples.ARTICLE_POLICY if span.text in samples.ARTICLES else "MISSED"
        print(f"  {span.text!r} in {span.sentence!r}: {policy}")
    return bool(spans) and all(span.text in samples.ARTICLES for span in exceptions)


def report_recorded(folder: Path) -> bool:
    replies = list(samples.recorded_replies(folder))
    errors = [rejection(reply.raw, reply.bundle) for reply in replies]
    passed = [reply for reply, error in zip(replies, errors, strict=True) if error is None]
    delivered = sum(samples.has_figure(prose) for reply in passed for prose in reply.fields)
    with_figures = [(reply, prose) for reply in replies for prose in reply.fields if samples.has_figure(prose)]
    slipped = sum(reply.passes_alone(prose) for reply, prose in with_figures)
    print(f"\nRecorded replies of a small model: {len(replies)}; passed: {len(passed)}; figures delivered: {delivered}")
    _print_counts(Counter(error.reason for error in errors if error))
    print(f"  fields with a figure, each tried in a valid reply: {len(with_figures)}; passed: {slipped}")
    return not (delivered or slipped)


def report_good(path_list: list[Path]) -> bool:
    reasons: Counter[str] = Counter()
    seconds = []
    print()
    for path in path_list:
        rows = [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]
        before = reasons.total()
        for row in rows:
            started = time.process_time()
            error = rejection(row["reply"], SCENARIOS[row["scenario"]])
            seconds.append(time.process_time() - started)
            if error:
                reasons[error.reason] += 1
                print(f"  {row['scenario']}: {error}")
        print(f"{path.name}: {reasons.total() - before} of {len(rows)} rejected")
    if len(seconds) < MIN_GOOD_REPLIES:
        print(f"Only {len(seconds)} good replies: the rate needs {MIN_GOOD_REPLIES}.")
        return False
    share = reasons.total() / len(seconds)
    print(f"Good replies: {len(seconds)}; rejected: {reasons.total()} ({share:.1%})")
    _print_counts(reasons)
    print(f"Median time to check one: {statistics.median(seconds) * 1000:.1f} ms")
    return share <= MAX_REJECTED_SHARE


def _print_counts(counts: Counter[str]) -> None:
    for reason, times in counts.most_common():
        print(f"  {reason:20}{times:4}")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.guard", description=__doc__)
    parser.add_argument("--samples", type=Path, default=os.environ.get("SAMPLES_DIR"), metavar="DIR")
    folder = parser.parse_args().samples
    if folder and not ((folder / "numbers").is_dir() and (folder / "model-replies.jsonl").is_file()):
        parser.error(f"{folder} must hold numbers/ and model-replies.jsonl")
    if not folder:
        print("The public samples were not measured: give their folder with --samples.")
    met = [report_spans(folder), report_recorded(folder)] if folder else []
    met.append(report_good(sorted(Path(__file__).parent.glob("good_replies*.jsonl"))))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
