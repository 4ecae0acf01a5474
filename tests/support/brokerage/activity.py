"""The entries that each kind of activity leaves. Nothing here changes the books."""

from decimal import ROUND_DOWN, Decimal

from tests.support.brokerage.books import ZERO, Entry, cents

DELIVERY = "RECEIVE_AND_DELIVER"


def _cost_of(held, part):
    return None if held.cost is None else cents(held.cost * part / held.quantity)


def _removal(books, at, account, security, part=None, **wording):
    held = books.holding(account, security)
    part = held.quantity if part is None else part
    return Entry(account, at, DELIVERY, security, -part, cost=_cost_of(held, -part), **wording)


def _arrival(removal, security, quantity, account=None, text=None):
    cost = None if removal.cost is None else -removal.cost
    return Entry(account or removal.account, removal.at, DELIVERY, security, quantity, cost=cost, text=text)


def _whole(quantity):
    return quantity.quantize(Decimal(1), ROUND_DOWN)


def cash_movement(at, account, amount, text="ACH Credit Received", type="ELECTRONIC_FUND"):
    return [Entry(account, at, type, cash=amount, text=text)]


def fill(books, at, account, security, quantity, price, order_id=None, text=None, fee=ZERO):
    held = books.holding(account, security)
    paid = cents(quantity * price * security.multiplier) + fee
    if held.quantity * quantity >= 0:
        cost = paid
    elif abs(quantity) <= abs(held.quantity):
        cost = _cost_of(held, quantity)
    else:
        cost = None if held.cost is None else cents(paid * (held.quantity + quantity) / quantity) - held.cost
    return [Entry(account, at, "TRADE", security, quantity, -paid, cost, price, text, order_id)]


def reinvestment(books, at, account, security, quantity, price):
    [bought] = fill(books, at, account, security, quantity, price, text="Dividend Reinvest")
    paid = cash_movement(at, account, -bought.cash, f"Ordinary Dividend~{security.symbol}", "DIVIDEND_OR_INTEREST")
    return [*paid, bought]


def split(books, at, security, new, old, old_cusip=None):
    """`new` shares for every `old`. A reverse split pays cash for the fraction, at the price before it."""
    entries = []
    for account in books.holders(security):
        exact = books.holding(account, security).quantity * new / old
        if new > old:
            added = exact - books.holding(account, security).quantity
            entries.append(Entry(account, at, DELIVERY, security, added, text=f"{security.name} FORWARD SPLIT"))
            continue
        text = f"{security.name} XXXREVERSE SPLIT EFF: {at:%m/%d/%y}"
        removal = _removal(books, at, account, security, text=text, listed_as=old_cusip)
        entries.append(removal)
        if kept := _whole(exact):
            cost = None if removal.cost is None else cents(-removal.cost * kept / exact)
            entries.append(Entry(account, at, DELIVERY, security, kept, cost=cost, text=security.name))
        if in_lieu := books.value(security, (exact - kept) * old / new):
            entries += cash_movement(at, account, in_lieu, "Cash In Lieu", "DIVIDEND_OR_INTEREST")
    return entries


def exchange(books, at, security, successor, ratio, wording, old_cusip=None):
    """A rename or a merger for shares. Only the old leg says which."""
    entries = []
    for account in books.holders(security):
        removal = _removal(books, at, account, security, text=f"{security.name} {wording}", listed_as=old_cusip)
        entries += [removal, _arrival(removal, successor, -removal.quantity * ratio, text=successor.name)]
    return entries


def cash_merger(books, at, security):
    text = f"{security.name} XXXMANDATORY MERGER EFF: {at:%m/%d/%y}"
    return _paid_off(books, at, security, books.prices[security.symbol], text)


def maturity(books, at, security):
    return _paid_off(books, at, security, Decimal(100), f"{security.name} **MATURED**")


def _paid_off(books, at, security, price, text):
    entries = []
    for account in books.holders(security):
        cash = cents(books.holding(account, security).quantity * price * security.multiplier)
        entries.append(_removal(books, at, account, security, cash=cash, text=text))
    return entries


def spin_off(books, at, parent, child, ratio, cost_share):
    entries = []
    for account in books.holders(parent):
        held = books.holding(account, parent)
        moved = _cost_of(held, held.quantity * cost_share)
        text = f"{child.name} SPIN-OFF"
        entries.append(Entry(account, at, DELIVERY, child, held.quantity * ratio, cost=moved, text=text))
        entries.append(Entry(account, at, DELIVERY, parent, cost=moved and -moved, listed=False))
    return entries


def transfer(books, at, security, quantity, source, target):
    """Between two accounts, or in or out of the brokerage where one of them is None."""
    text = "Transfer of Security or Option"
    if source is None:
        return [Entry(target, at, DELIVERY, security, quantity, cost=None, text=f"{text} In")]
    removal = _removal(books, at, source, security, quantity, text=f"{text} Out")
    return [removal, _arrival(removal, security, quantity, target, f"{text} In")] if target else [removal]


def option_removal(books, at, option, cause):
    """`cause` is Expiration, Assignment or Exercise."""
    text = f"Removed due to {cause} {option.name}"
    return [_removal(books, at, account, option, text=text) for account in books.holders(option)]
