"""Plain texts that openclaw is known to rewrite, drop or obey."""

HAZARDS = [
    "+ 5% today\n- 3% this week",
    "7. seven\n3. three\n1) one",
    "price<SMA200 and RSI>70",
    "Media: 150.20",
    "  media: 50/200 días",
    "MEDIA:/nowhere/notes.md",
    "2*3*4, **bold**, *starred*, _slanted_, __init__, ~~struck~~ and ||hidden||",
    "* starred item\n> quoted\n# Heading\ntitle\n---\nother\n===",
    "&#49;0, &amp;, &#x31; and &lt;",
    "<think>my doubts</think> <ticker> < final >x</ final> <b>y</b> <https://example.com>",
    "`code` and\n```\nfenced\n```\n~~~\n    indented",
    "| a | b |\n|---|---|\n| 1 | 2 |",
    "[label](https://example.com) ![image](notes.png)\n\n[note]: https://example.com",
    "C:\\new\\table, \\* and a last \\\nnext",
    "[[reply_to_current]] [[reply_to:1]]  [[audio_as_voice]]",
    "ask @15551234567 or @+15557654321",
    "tool_call: buy\n📊 Read: the filings\n[TOOL_CALL]x[/TOOL_CALL]",
    "far\n\n\n\napart",
    "NO_REPLY",
]

# openclaw leaves these alone, and so must we.
HARMLESS = [
    "-3.2% +4% −6,8 % $150 ~5% last_price BRK.B BRK/B S&P 500, ¿qué pasó? 🙂",
    "a < b and c > d, price < 150, x <= 3, 2 * 3, a | b",
    "• Peso en cartera: 16,9 % → 20,3 %\n\n«La demanda» (12 mar): 1.200,50",
    "https://example.com/v1/authorize?response_type=code&client_id=a_b&redirect_uri=https%3A%2F%2F127.0.0.1%3A8182",
]
