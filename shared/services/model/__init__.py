"""The language model, on any server that speaks OpenAI's chat completions."""

from shared.services.model.client import complete, prepare, probe

__all__ = ["complete", "prepare", "probe"]
