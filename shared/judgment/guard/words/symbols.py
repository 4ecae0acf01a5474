"""Capitals that are not tickers, and companies well known enough to be named without one."""

from shared.judgment.guard.words import either, phrases, word_set

ACRONYMS = word_set(
    """A E I O U Y AI IA ETF ETFS EE UU EEUU US USA UK EU UE USD CEO CFO PE PER
    REIT REITS GPU GPUS CPU CPUS EV EVS IT OK
    TV PC PCS IPO ADR CD CDS FOMO DCA GDP PBI PIB ESG FX TIPS GLP LLM LLMS IRA NYSE SAAS NO SI NOT"""
)
# Real tickers that also read as Roman numerals.
ROMAN_TICKERS = word_set("MMM XLV XLI CI CL CMI DIV MDLV MC CC DD")

COMPANIES = {
    "AAPL": "Apple",
    "AMZN": "Amazon",
    "AVGO": "Broadcom",
    "BABA": "Alibaba",
    "BRK": "Berkshire",
    "COST": "Costco",
    "DIS": "Disney",
    "GOOG": "Alphabet",
    "GOOGL": "Google",
    "INTC": "Intel",
    "JPM": "JPMorgan",
    "KO": "Coca",
    "META": "Meta",
    "MSFT": "Microsoft",
    "NEM": "Newmont",
    "NFLX": "Netflix",
    "NVDA": "Nvidia",
    "ORCL": "Oracle",
    "PEP": "Pepsi",
    "PFE": "Pfizer",
    "TSLA": "Tesla",
    "WMT": "Walmart",
    "XOM": "Exxon",
}
SAME_COMPANY = {"GOOG": "GOOGL", "GOOGL": "GOOG"}

# A model calls these by the name of their index.
INDEX_OF = {
    **dict.fromkeys(("SPY", "VOO", "IVV", "$SPX"), ("S&P", "500")),
    **dict.fromkeys(("QQQ", "QQQM", "$NDX"), ("Nasdaq", "100")),
    **dict.fromkeys(("IWM", "$RUT"), ("Russell", "2000")),
}
# Masked as the start of a company's name, these would hide an order or a forecast from the checks.
MEANINGFUL = phrases(
    either("buy sell hold trim add keep exit close take you we it will best target consider expect compra vende no es")
)
