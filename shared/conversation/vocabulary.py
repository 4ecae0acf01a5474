"""Word lists that tell a symbol or a company from ordinary talk. All are folded."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Many of these are tickers too. They count as one only with a `$`, or in capitals with other evidence.
EVERYDAY = _words("""
    a ahi ahora al algo alla aqui asi auto ayer bien cafe casa cena che como con cosa dale de del dia dos e el ella
    ellas ellos en era es esa esas ese eso esos esta estas este esto estos fue gas ha hay hoy ja jaja la las le les lo
    los luz mal mama mar mas me mes mi mis muy nada ni no nos o otra otro pa pan papa para pero peso plan por que re
    blue dolar euro igual mep mismo oro
    se ser si sin sol son soy su sus tal te todo todos tu tus u un una uno va ver vino vos voy y ya yo
    ai all am an and any are as at be beer big but by cake can car cars cash cat cost dad day did do dog eat fast food
    for fun game go good has he her here him his home hope how i if in is it its job just key life like lol love low
    man milk mom more my new next nice not now of ok on one open or our out pay play real run safe see she shop so some
    tea team that the them then there these they this those time to too trip true two up us was way we well what who
    why will work yes you your ceo etf eeuu nba nfl ny nyc pc tv uk usa usd vs wtf
""")

# What these mean is clear in lower case too, held or not.
WELL_KNOWN = _words("""
    aapl abbv abnb acn adbe agg amat amd amzn arkk asml avgo axp baba bac bma bnd cepu cme csco cvx dis eem efa ewz
    ggal glob gld goog googl gs ibit ibm iefa iemg intc isrg ivv iwm jepi jnj jpm ko lly lmt mcd meli meta mrk msft mu
    nflx nke nvda nvo orcl pbr pfe pg pltr pypl qcom qqq sbux schd sgov slv smh soxx spy tlt tsla tsm unh vea vgt
    vig vist vnq voo vt vti vug vwo vxus vym wmt xle xlf xlk xom ypf
""")

# The broker often gives a stock no name, and some companies go by another than their legal one.
NICKNAMES = {
    "alphabet": "GOOGL GOOG", "amazon": "AMZN", "apple": "AAPL", "berkshire": "BRK/B BRK/A", "broadcom": "AVGO",
    "cocacola": "KO", "costco": "COST", "disney": "DIS", "exxon": "XOM", "facebook": "META", "galicia": "GGAL",
    "globant": "GLOB", "google": "GOOGL GOOG", "intel": "INTC", "mcdonalds": "MCD", "mercadolibre": "MELI",
    "microsoft": "MSFT", "netflix": "NFLX", "nvidia": "NVDA", "palantir": "PLTR", "tesla": "TSLA", "tsmc": "TSM",
    "walmart": "WMT",
}  # fmt: skip
# People talk of these as shops, shows and places.
HOUSEHOLD_NAMES = _words(
    "amazon apple cocacola costco disney facebook galicia google mcdonalds mercadolibre netflix tesla walmart"
)

# Parts of a legal name that do not say which company or fund it is.
GENERIC = EVERYDAY | _words("""
    adr america american bank bill bond bonds capital class co com company corp corporation dividend due energy equity
    financial first fund funds general global group growth health holding holdings inc income index international
    limited ltd market markets money national note plc shares stock stocks systems technologies technology term total
    treasury trust united value world
""")
