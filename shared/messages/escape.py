"""The one place where our plain text is made safe for openclaw, which reads it as Markdown with directives."""

import re

SIGNATURE = "— pm-cli"

# Invisible, and it stays in the text, so WhatsApp's own list and quote formatting is switched off too.
_JOINER = "\u2060"
_CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_SPECIAL_LINE = re.compile(
    r"""
      [\s>]                                        # indented code, or a quote
    | (?:[-+]|\#{1,6}|[0-9]{1,9}[.)])(?:\s|$)      # a list item loses its sign or its number; a heading
    | [-=|:\s]+$                                   # a rule, a heading's underline or a table's divider
    | media:                                       # an order to attach a file
    | (?:tool|function)[-_\ ]?(?:call|result)      # these two are dropped as a model's traces
    | [⚠⚙📊🛠📖📝🔍🔎]
    """,
    re.VERBOSE | re.IGNORECASE,
)
# openclaw decodes entities last, after everything that strips or converts, so these come out as they were.
_SPECIAL_CHARACTER = re.compile(
    r"""
      [\\`\[\ue000-\uf8ff]                         # \n, code, links, [[directives]] and private markers
    | (?<!\ )\* | \*(?!\ )
    | (?<![^\W_])_ | _(?![^\W_])
    | ~(?=~) | (?<=~)~
    | (?<=[ \t])[ \t]                              # a run of spaces would shrink to one
    | &(?=\#?\w{1,32};)
    | <(?=\s*[/\w:-]{4}|\s*/|[^\s=]|=\S|\s*$)      # whatever could pass for a tag is removed
    """,
    re.VERBOSE,
)
# Mentions and ||spoilers|| are looked for after that, so they have to be broken up instead.
_SPECIAL_PAIR = re.compile(r"@(?=\+?[0-9])|\|(?=\|)")


def signed(text: str) -> str:
    return f"{text}\n{SIGNATURE}"


def is_ours(text: str) -> bool:
    """Whether a text, such as the one a reply quotes, ends in our signature."""
    return text.rstrip().endswith(SIGNATURE)


def _escape_line(line: str) -> str:
    line = _CONTROL_CHARACTERS.sub("", line).rstrip()
    guard = _JOINER if _SPECIAL_LINE.match(line) else ""
    line = _SPECIAL_CHARACTER.sub(lambda found: "&lt;" if found[0] == "<" else f"&#{ord(found[0])};", line)
    return guard + _SPECIAL_PAIR.sub(lambda found: found[0] + _JOINER, line)


def escape(text: str) -> str:
    """What to hand openclaw so that `text` comes out, less control characters and spaces at line ends."""
    lines = [_escape_line(line) for line in text.splitlines()]
    # A second blank line in a row would be dropped.
    return "\n".join(line or ("" if above else _JOINER) for above, line in zip(["", *lines], lines, strict=False))


def escaped_size(text: str) -> int:
    """In UTF-16 units, as openclaw counts when it decides to split a message."""
    return len(escape(text).encode("utf-16-le")) // 2
