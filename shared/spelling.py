"""People type with or without accents and capitals, so patterns are matched against neither."""

_UNACCENTED = str.maketrans("áéíóúüàèìòùñÁÉÍÓÚÜÀÈÌÒÙÑ’´İ", "aeiouuaeiounAEIOUUAEIOUN''I")
_MONTH_NAMES = (
    "enero january", "febrero february", "marzo march", "abril april", "mayo may", "junio june", "julio july",
    "agosto august", "septiembre setiembre september", "octubre october", "noviembre november", "diciembre december",
)  # fmt: skip
_COUNT_NAMES = {
    1: "una un one an a", 2: "dos two", 3: "tres three", 4: "cuatro four", 5: "cinco five", 6: "seis six",
    7: "siete seven", 8: "ocho eight", 9: "nueve nine", 10: "diez ten", 12: "doce twelve", 15: "quince fifteen",
    18: "dieciocho eighteen", 20: "veinte twenty",
}  # fmt: skip
MONTHS = {name: month for month, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
COUNTS = {name: count for count, names in _COUNT_NAMES.items() for name in names.split()}


def unaccented(text: str) -> str:
    """Each character stays in its place, in lower case too."""
    return text.translate(_UNACCENTED)


def folded(text: str) -> str:
    return " ".join(unaccented(text).lower().split())
