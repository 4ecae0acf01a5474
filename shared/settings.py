"""Settings, from the environment or `$PM_HOME/.env`."""

import ipaddress
import os
import re
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError

from shared.errors import BadInput

E164 = re.compile(r"\+[1-9][0-9]{6,14}")
GROUP_JID = re.compile(r"[0-9]+(-[0-9]+)?@g\.us")


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _web_address(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError("must start with https:// or http://")
    return url


def _private_address(url: str) -> str:
    parts = urlsplit(_web_address(url))
    if parts.scheme == "http" and not _is_loopback(parts.hostname or ""):
        raise ValueError("must be https, or http on loopback")
    return url.rstrip("/")


def _redis_address(url: str) -> str:
    if not url.startswith(("redis://", "rediss://", "unix://")):
        raise ValueError("must look like redis://127.0.0.1:6379/0")
    return url


def _database_address(url: str) -> str:
    if not re.match(r"sqlite:///.|postgres(ql)?(\+psycopg)?://", url):
        raise ValueError("must start with postgresql:// or sqlite:///")
    return url


def _phone_number(number: str) -> str:
    if not E164.fullmatch(number):
        raise ValueError("must be a phone number in E.164 form, such as +15551234567")
    return number


def _chat_address(target: str) -> str:
    if not (E164.fullmatch(target) or GROUP_JID.fullmatch(target)):
        raise ValueError("must be a group JID (120363001234567890@g.us) or an E.164 number (+15551234567)")
    return target


WebAddress = Annotated[str, AfterValidator(_web_address)]
PrivateAddress = Annotated[str, AfterValidator(_private_address)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PM_", env_ignore_empty=True, extra="ignore", frozen=True)

    database_url: Annotated[str, AfterValidator(_database_address)] | None = Field(None, repr=False)
    redis_url: Annotated[str, AfterValidator(_redis_address)] | None = Field(None, repr=False)

    schwab_app_key: str | None = Field(None, repr=False)
    schwab_app_secret: SecretStr | None = None
    schwab_callback_url: str = "https://127.0.0.1:8182"
    schwab_url: PrivateAddress | None = None
    yahoo_url: PrivateAddress | None = None

    llm_url: WebAddress = "https://api.z.ai/api/paas/v4/"
    llm_api_key: SecretStr | None = None
    llm_model: str = "glm-5.1"
    llm_extra_body: dict[str, Any] = {"thinking": {"type": "disabled"}}
    llm_deadline_seconds: float = Field(30, gt=0)
    # US dollars per million tokens, at GLM-5.1's list price.
    llm_input_price: Decimal = Field(Decimal("1.40"), ge=0)
    llm_cached_input_price: Decimal = Field(Decimal("0.26"), ge=0)
    llm_output_price: Decimal = Field(Decimal("4.40"), ge=0)

    whatsapp_target: Annotated[str, AfterValidator(_chat_address)] | None = None
    owner: Annotated[str, AfterValidator(_phone_number)] | None = None
    openclaw_url: PrivateAddress = "http://127.0.0.1:18789"
    openclaw_token: SecretStr | None = None

    heartbeat_url: WebAddress | None = Field(None, repr=False)


def home() -> Path:
    """The folder that holds everything, kept private to the user."""
    folder = Path(os.environ.get("PM_HOME") or "~/.finance-agent").expanduser().absolute()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if (found := folder.stat()).st_mode & 0o077 and found.st_uid == os.geteuid():
        folder.chmod(0o700)
    return folder


def explain(error: ValidationError) -> str:
    """Name each bad setting without repeating its value, which may be a secret."""
    return "; ".join(
        f"PM_{str(problem['loc'][0]).upper()}: {problem['msg'].removeprefix('Value error, ')}"
        for problem in error.errors()
    )


@cache
def settings() -> Settings:
    env_file = home() / ".env"
    try:
        return Settings(_env_file=env_file)
    except ValidationError as error:
        raise BadInput(f"{explain(error)}. Correct it in the environment or in {env_file}.") from None
    except SettingsError:
        raise BadInput(f"PM_LLM_EXTRA_BODY must be a JSON object. Correct it in {env_file}.") from None
