"""What one call to the model costs."""

from decimal import Decimal

from shared.judgment.reply import Completion

# Both caps together come to US$ 0.0025 at GLM-5.1's list price.
MAX_PROMPT_TOKENS = 1000
MAX_REPLY_TOKENS = 250


def cost_usd(
    completion: Completion, *, input_price: Decimal, cached_input_price: Decimal, output_price: Decimal
) -> Decimal:
    """Prices are in US dollars per million tokens."""
    fresh_tokens = completion.prompt_tokens - completion.cached_tokens
    reading = fresh_tokens * input_price + completion.cached_tokens * cached_input_price
    return (reading + completion.completion_tokens * output_price) / 1_000_000
