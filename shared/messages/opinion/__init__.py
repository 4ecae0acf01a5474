"""Lays out an opinion: code's heading, the prose, the figures that code prints, and one closing question."""

from dataclasses import dataclass

from shared.judgment.case import Brief
from shared.judgment.facts import Action, Bundle, Fact, Key
from shared.judgment.reply import Commentary
from shared.messages.message import Kind, Message
from shared.messages.names import display_name
from shared.messages.opinion import discretion, fallback, figures, heading
from shared.messages.thesis import asking_lines
from shared.messages.voice import Voice

_ALWAYS = [Key.WEIGHT_AFTER, Key.THESIS, Key.MET_CONDITION]
_FOR_A_WHAT_IF = [Key.LAST_PRICE, Key.CASH_AFTER, Key.SECTOR_AFTER, Key.WEIGHT_LIMIT]
_AMOUNTS = [Key.QUANTITY_AFTER, Key.TRADE_VALUE, Key.POSITION_VALUE]
_IN_THE_HEADING = [Key.FILL_PRICE, Key.POSITION_DELTA]
_SOURCES = {"Schwab": Key.SIDE, "Yahoo": Key.QUOTE}


@dataclass(frozen=True)
class Prose:
    body: str
    question: str | None
    cited: tuple[Key, ...]
    footnote: str | None = None

    @classmethod
    def of_model(cls, commentary: Commentary) -> "Prose":
        body = f"{commentary.headline}\n{commentary.market_read} {commentary.portfolio_impact_read}"
        return cls(body, commentary.ask_to_giu, commentary.citations)

    @classmethod
    def of_code(cls, brief: Brief, reason: str, voice: Voice, *, already_said: bool = False) -> "Prose":
        bundle = brief.bundle
        return cls(
            fallback.observations(bundle, voice),
            None if brief.thesis.asking else fallback.question(bundle, voice),
            tuple(key for key in [*fallback.FIGURES, *_ALWAYS] if bundle.get(key)),
            fallback.why_no_commentary(reason, voice, already_said=already_said),
        )


def figures_shown(bundle: Bundle, cited: tuple[Key, ...], *, with_amounts: bool) -> list[Fact]:
    """Every fact the message prints, those in its heading included."""
    keys = [*cited, *_ALWAYS]
    keys += _FOR_A_WHAT_IF if bundle.get(Key.IDEA) else []
    keys += [Key.LAST_PRICE] if bundle.action is Action.ASKED else [Key.FILL_PRICE, Key.COST_CHANGE]
    keys += [Key.POSITION_DELTA] if bundle.action in (Action.INCREASED, Action.REDUCED) else []
    keys += [Key.GAIN] if bundle.action in (Action.REDUCED, Action.CLOSED) else []
    keys += [Key.WEIGHT_LIMIT] if bundle.value(Key.VS_LIMIT) == "over_limit" else []
    shown = figures.printable(keys, bundle)
    if with_amounts:
        gain = [Key.GAIN_AMOUNT] if any(fact.key is Key.GAIN for fact in shown) else []
        return figures.printable([*keys, *_AMOUNTS, *gain], bundle)
    return shown


def _sources(bundle: Bundle, voice: Voice) -> str:
    """When each source was read, so that an answer from old data shows its age."""
    dated = ((name, bundle.get(key)) for name, key in _SOURCES.items())
    return " · ".join(f"{name} {voice.moment(fact.at)}" for name, fact in dated if fact)


def _paragraphs(*blocks: list[str | None]) -> str:
    return "\n\n".join(filter(None, ("\n".join(filter(None, block)) for block in blocks)))


def word_opinion(brief: Brief, prose: Prose, voice: Voice) -> Message:
    bundle, traded = discretion.fit_for(brief.bundle, voice), brief.change_id is not None
    first_line = heading.first_line(display_name(brief.instrument, voice), bundle, voice)
    asking = asking_lines(brief.thesis, voice)
    said_elsewhere = [*_IN_THE_HEADING, *([Key.LAST_LESSON] if asking else [])] if traded else []
    lines = {
        fact.key: f"• {figures.line(fact, bundle, voice)}"
        for fact in figures_shown(bundle, prose.cited, with_amounts=voice.show_amounts)
        if fact.key not in said_elsewhere
    }
    text = _paragraphs(
        [first_line, *heading.further_lines(bundle, voice)],
        [prose.body],
        [*lines.values()],
        [prose.question],
        [asking],
        [prose.footnote, _sources(bundle, voice)],
    )
    return Message(
        Kind.TRADE if traded else Kind.ANSWER,
        text,
        brief=_paragraphs([first_line, lines.get(Key.WEIGHT_AFTER), asking or prose.question]) if traded else None,
        grouped=brief.grouped,
        symbol=brief.instrument.symbol,
        topic=brief.thesis.asking,
    )
