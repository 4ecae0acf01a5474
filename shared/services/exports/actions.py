"""What each Action of a Transactions export means. Schwab's list is open, so most go by their quantity alone."""

from decimal import Decimal

from shared.portfolio.reading import Activity
from shared.services.exports.sheet import keyword

# These give the size of the trade, and leave its direction to the action.
_BUYS = {"buy", "buytoopen", "buytoclose", "buytocover", "cancelsell"}
_SELLS = {"sell", "sellshort", "selltoopen", "selltoclose", "cancelbuy"}
_EVENTS = {
    Activity.REINVESTMENT: ("Reinvest Shares", "Reinvestment Adj"),
    Activity.SPLIT: ("Stock Split", "Stock Split Adj", "Reverse Split", "Stock Div Dist", "Options Frwd Split"),
    Activity.RENAME: ("Name Change",),
    Activity.MERGER: ("Stock Merger", "Cash Merger", "Cash Merger Adj", "Conversion"),
    Activity.SPIN_OFF: ("Spin-off",),
    Activity.TRANSFER: ("Journal", "Journaled Shares", "Security Transfer", "Internal Transfer", "Stock Plan Activity"),
    Activity.EXPIRY: ("Expired",),
    Activity.ASSIGNMENT: ("Assigned", "Exchange or Exercise"),
    Activity.MATURITY: ("Full Redemption", "Full Redemption Adj"),
}
_ACTIVITIES = {keyword(action): activity for activity, actions in _EVENTS.items() for action in actions}


def needs_shares(action: str) -> bool:
    return action in _BUYS or action in _SELLS or action == "reinvestshares"


def interpret(action: str, quantity: Decimal, amount: Decimal | None) -> tuple[Activity, Decimal]:
    """The activity and its signed quantity, for an action as `keyword` spells it."""
    if not quantity:
        return Activity.CASH, Decimal()
    if action in _BUYS or action in _SELLS:
        return Activity.TRADE, abs(quantity) if action in _BUYS else -abs(quantity)
    activity = _ACTIVITIES.get(action, Activity.OTHER)
    if amount and activity in (Activity.REINVESTMENT, Activity.MATURITY, Activity.OTHER):
        return activity, quantity.copy_sign(-amount)  # shares and cash move in opposite directions
    return activity, quantity
