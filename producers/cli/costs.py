"""`judgment costs`."""

from decimal import Decimal

from producers.cli import output
from producers.dispatch import deliver_answer
from shared import clock
from shared.judgment.spending import Spending, by_month, total
from shared.messages.message import Kind, Message
from shared.messages.voice import Voice
from shared.store import opinions, prefs
from shared.store.database import reading


def _message(month: Spending, budget: Decimal, voice: Voice) -> Message:
    spent, allowed, fallbacks = voice.money(month.cost_usd), voice.money(budget), sum(month.fallbacks.values())
    text = voice.say(
        f"Este mes el modelo costó {spent} de {allowed}. Opiniones: {month.opinions}; sin comentario: {fallbacks}.",
        f"This month the model has cost {spent} of {allowed}. Opinions: {month.opinions}; no commentary: {fallbacks}.",
    )
    return Message(Kind.ANSWER, text)


def _tables(months: dict[str, Spending], overall: Spending) -> str:
    rows = [
        (
            name,
            str(spent.opinions),
            f"{spent.prompt_tokens:,}",
            f"{spent.completion_tokens:,}",
            f"${spent.cost_usd:.4f}",
            f"{spent.fallback_rate_pct}%",
        )
        for name, spent in {**months, "Total": overall}.items()
    ]
    spend = output.table(["Month", "Opinions", "Tokens in", "Tokens out", "Cost", "Fallback"], rows, right=range(1, 6))
    reasons = [(reason, str(n), f"{n / overall.opinions:.1%}") for reason, n in overall.fallbacks.items()]
    why = output.table(["Fallback reason", "Opinions", "Rate"], reasons, right=(1, 2))
    return f"{spend}\n\n{why}" if reasons else spend


def show_costs(*, as_json: bool, deliver: bool) -> None:
    with reading() as db:
        chosen, spends = prefs.load(db), opinions.spending(db)
    months, overall, budget = by_month(spends, chosen.zone), total(spends), chosen.monthly_budget_usd
    current = months.get(f"{clock.now().astimezone(chosen.zone):%Y-%m}") or total([])
    if deliver:
        deliver_answer(lambda voice: _message(current, budget, voice), as_json=as_json)
    elif as_json:
        output.show_json({"monthly_budget_usd": budget, "this_month": current, "total": overall, "months": months})
    else:
        output.show(f"This month: ${current.cost_usd:.4f} of a ${budget:.2f} budget.")
        if spends:
            output.show(f"\n{_tables(months, overall)}")
