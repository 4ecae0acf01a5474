"""Twenty trades at once, with slow services and nothing in the market cache."""

from functools import partial

from bench.accounts import HELD, PRICE, SHARES, account_of, household, symbols
from bench.figures import faster, within
from bench.household import MODELS_WORDS
from shared.store import opinions
from shared.store.database import reading
from tests.support.servers import eventually

TICKERS = 20
MODEL_SECONDS, YAHOO_SECONDS = 2, 0.3
TRADED = symbols(1 + TICKERS)[1:]


def _rebalance_seconds(house, sync, meanwhile=lambda: None):
    house.empty_the_cache()
    for index, symbol in enumerate(TRADED, start=1):
        house.schwab.trade(symbol, SHARES // 2, PRICE, account_of(index))
    already = len(house.gateway.messages)

    def whole():
        sent = [message for message in house.gateway.messages[already:] if not message.text.startswith(HELD)]
        text = "".join(message.text for message in sent)
        return sent if all(symbol in text for symbol in TRADED) else None

    started = sync().started
    meanwhile()
    sent = eventually(whole, 120, "the rebalance")
    with house.inside(), reading() as db:
        assert not any(spend.fallback_reason for spend in opinions.spending(db)), sent[0].text
    return sent[-1].at - started


def _question_seconds(house):
    already = len(house.gateway.messages)
    started = house.pm("judgment", "opine", HELD).started
    [sent] = eventually(lambda: [m for m in house.gateway.messages[already:] if m.text.startswith(HELD)])
    assert MODELS_WORDS in sent.text, sent.text
    return sent.at - started


def rebalance(_):
    with household(1 + TICKERS) as house, household(1 + TICKERS) as scripted:
        for each in (house, scripted):
            each.model.delay, each.yahoo.delay = MODEL_SECONDS, YAHOO_SECONDS
        sync = partial(house.start_workers().pm, "portfolio", "sync")
        # The script's time is nearly all fixed delays, so once is enough.
        ours = [_rebalance_seconds(house, sync)]
        theirs = [_rebalance_seconds(scripted, partial(scripted.plain_script, "sync"))]
        during = []
        ours.append(_rebalance_seconds(house, sync))
        ours.append(_rebalance_seconds(house, sync, lambda: during.append(_question_seconds(house))))
        house.empty_the_cache()
        alone = [_question_seconds(house)]
    yield faster("A 20-ticker rebalance, against the plain script", ours, theirs, 5)
    # Waiting behind even one model call would take it past this.
    yield within("A question during the rebalance, against the same one alone", during, alone, 1.5)
