"""What openclaw does to a text on its way to WhatsApp: directives, tag stripping, Markdown and splitting."""

import re

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

SPLIT_LIMIT = 4000

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_WRAPPERS = {"strong": "*", "em": "_", "s": "~", "heading": "*"}
_MEDIA_ORDER = re.compile(r"^[ \t]*MEDIA:[ \t]*(\S*\.\S*|\S*/.*)$", re.IGNORECASE | re.MULTILINE)
_DIRECTIVE = re.compile(r"\[\[\s*(reply_to_current|reply_to\s*:[^\]\n]*|audio_as_voice)\s*\]\] ?")
_REASONING = re.compile(r"<think>.*?</think>", re.DOTALL)
_TRACE = re.compile(r"^(tool_call:|📊 Read:).*\n?", re.MULTILINE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")


def is_refused(text):
    """A `MEDIA:` line is an order to attach a file, and the send fails when there is no such file."""
    return bool(_MEDIA_ORDER.search(text)) or rewrite(text).strip() in ("", "NO_REPLY")


def _render(node):
    inner = [_render(child) for child in node.children]
    match node.type:
        case "root" | "blockquote":
            return ("> " if node.type == "blockquote" else "") + "\n\n".join(inner)
        case "bullet_list":
            return "\n".join(f"• {item}" for item in inner)
        case "ordered_list":
            return "\n".join(f"{number}. {item}" for number, item in enumerate(inner, node.attrs.get("start", 1)))
        case "softbreak" | "hardbreak":
            return "\n"
        case "code_inline":
            return f"```{node.content}```"
        case "fence" | "code_block":
            return f"```\n{node.content}```"
        case "table":
            return f"```\n{''.join(inner)}```"
        case "tr":
            return f"| {' | '.join(inner)} |\n"
        case "link":
            label, url = "".join(inner), node.attrs["href"]
            return label if label == url else f"{label} ({url})"
        case "hr":
            return "───"
    wrapper = _WRAPPERS.get(node.type, "")
    return f"{wrapper}{''.join(inner)}{wrapper}" if inner else node.token.content if node.token else ""


def rewrite(text):
    text = _DIRECTIVE.sub("", text.replace("\\n", "\n"))
    text = _TRACE.sub("", _TAG.sub("", _REASONING.sub("", text)))
    text = re.sub(r"(?<=\S)[ \t]{2,}(?=\S)", " ", text)
    text = re.sub(r"\\([*_~`])", r"\\\\\\\1", text)  # the backslash before a WhatsApp marker stays
    return re.sub(r"\|\|(.+?)\|\|", r"\1", _render(SyntaxTreeNode(_MARKDOWN.parse(text))))


def chunks(text):
    """Cut at the last space or line end that fits. JavaScript counts in UTF-16 units."""
    while len(encoded := text.encode("utf-16-le")) > 2 * SPLIT_LIMIT:
        head = encoded[: 2 * SPLIT_LIMIT].decode("utf-16-le", "ignore")
        cut = next((at for at in (head.rfind("\n"), head.rfind(" ")) if at > 0), len(head))
        yield text[:cut]
        text = text[cut:].lstrip()
    yield text
