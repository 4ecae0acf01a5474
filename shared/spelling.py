"""People type with or without accents and capitals, so patterns are matched against neither."""

_UNACCENTED = str.maketrans("áéíóúüàèìòùñÁÉÍÓÚÜÀÈÌÒÙÑ’´İ", "aeiouuaeiounAEIOUUAEIOUN''I")


def unaccented(text: str) -> str:
    """Each character stays in its place, in lower case too."""
    return text.translate(_UNACCENTED)


def folded(text: str) -> str:
    return " ".join(unaccented(text).lower().split())
