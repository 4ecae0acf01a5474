from dataclasses import asdict
from typing import Annotated

import typer

from producers.cli import output
from producers.cli.options import Deliver, Json, typed_text
from producers.dispatch import deliver_answer
from shared.messages.message import Kind, Message
from shared.preferences import parse_key, parse_value
from shared.store import prefs
from shared.store.database import reading, writing

app = typer.Typer()


def _spelled(value: object) -> str:
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


@app.command()
def get(key: Annotated[str | None, typer.Argument()] = None, as_json: Json = False, deliver: Deliver = False) -> None:
    """Show one preference, or all of them."""
    with reading() as db:
        values = asdict(prefs.load(db))
    if key is not None:
        values = {parse_key(key): values[parse_key(key)]}
    rows = [(name, _spelled(value)) for name, value in values.items()]
    if deliver:
        text = "\n".join(f"{name}: {value}" for name, value in rows)
        deliver_answer(lambda voice: Message(Kind.ANSWER, text), as_json=as_json)
    elif as_json:
        output.show_json(values)
    else:
        output.show(rows[0][1] if key else output.table(["Preference", "Value"], rows))


@app.command("set", context_settings={"ignore_unknown_options": True})
def change(key: str, value: str, as_json: Json = False, deliver: Deliver = False) -> None:
    """Change a preference. `none` clears an optional one, and `-` reads standard input."""
    name = parse_key(key)
    typed = typed_text(value)
    chosen = parse_value(name, typed)
    if deliver:
        from producers.proposals import propose
        from shared.conversation.dialogue import Setting

        propose(Setting(name, typed.strip()), as_json=as_json)
        return
    with writing() as db:
        prefs.save(db, name, chosen)
    if as_json:
        output.show_json({name: chosen})
    else:
        output.show(f"{name} is now {_spelled(chosen)}")
