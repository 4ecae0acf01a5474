"""The whole ledger as Markdown and as CSV. The user's words stay text in both."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from shared.messages.conditions import meaning
from shared.messages.thesis.pages import entry_heading, title
from shared.messages.voice import Voice
from shared.thesis.entries import Entry
from shared.thesis.episodes import Episode

_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~!$]")
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r\n]")
_COLUMNS = (
    "episode", "symbol", "status", "entry", "at", "kind", "text", "outcome", "conditions", "horizon", "horizon_ends",
    "after_the_fact", "withdraws", "price", "price_at", "weight_pct", "benchmark", "benchmark_price",
)  # fmt: skip


def _inline(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _fenced(text: str) -> str:
    """Inside a fence longer than any of its own, the text is verbatim and nothing in it is markup."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"


def _facts(entry: Entry, episode: Episode, voice: Voice) -> Iterator[str]:
    for condition in episode.conditions_of(entry):
        read_as = f" ({meaning(condition, condition.rule, voice)})" if condition.rule else ""
        trips = "".join(f"; {voice.say('se cumplió el', 'tripped on')} {at:%Y-%m-%d}" for at in condition.trips)
        yield f"{voice.say('Se rompe si', 'It breaks if')}: {condition.text}{read_as}{trips}"
    if horizon := entry.horizon:
        yield f"{voice.say('Plazo', 'Horizon')}: {horizon.text}" + (f" ({horizon.ends})" if horizon.ends else "")
    if entry.facts.weight_pct is not None:
        yield f"{voice.say('Peso en cartera', 'Portfolio weight')}: {voice.percent(entry.facts.weight_pct)}"
    if entry.facts.benchmark_price is not None:
        yield f"{entry.facts.benchmark}: {voice.money(entry.facts.benchmark_price)}"


def as_markdown(episodes: Sequence[Episode], voice: Voice) -> str:
    voice = replace(voice, now=voice.now.replace(year=2, month=1, day=1))  # a voice leaves out the present year
    blocks = [voice.say("# Mis tesis", "# My theses")]
    for episode in episodes:
        blocks.append(f"## {_inline(title(episode, voice))}")
        for entry in episode.entries:
            blocks.append(f"### {_inline(entry_heading(entry, episode, voice))}")
            blocks.append(_fenced(entry.text) if entry.text else "")
            blocks.append("\n".join(f"- {_inline(fact)}" for fact in _facts(entry, episode, voice)))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _cell(value: object) -> str:
    text = "" if value is None else str(value)
    return f"'{text}" if _FORMULA.match(text) else text


def as_csv(episodes: Sequence[Episode]) -> str:
    """A row per entry."""
    table = io.StringIO()
    writer = csv.writer(table, quoting=csv.QUOTE_ALL)
    writer.writerow(_COLUMNS)
    for episode in episodes:
        for entry in episode.entries:
            facts, horizon = entry.facts, entry.horizon
            row = (
                *(episode.id, episode.symbol, episode.status, entry.id, entry.at.isoformat(), entry.kind, entry.text),
                *(entry.outcome, "\n".join(condition.text for condition in episode.conditions_of(entry))),
                *(horizon and horizon.text, horizon and horizon.ends, entry.after_the_fact, entry.withdraws),
                *(facts.price, facts.price_at and facts.price_at.isoformat(), facts.weight_pct),
                *(facts.benchmark, facts.benchmark_price),
            )
            writer.writerow(map(_cell, row))
    return table.getvalue()
