"""A private Ollama server with one small model. Everything it downloads stays under .cache/."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.support.servers import eventually, free_port

FOLDER = Path(__file__).parents[2] / ".cache" / "local-model"
PROGRAM = FOLDER / "ollama" / "bin" / "ollama"
QUANTISATION = {"SmolLM2-360M-Instruct": "q8_0", "SmolLM2-1.7B-Instruct": "q4_0"}

_WEIGHTS = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")
_CHAT_ML = "{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}<|im_start|>assistant\n"


def _download(model: str) -> None:
    if not PROGRAM.exists():
        install = [
            "micromamba",
            "create",
            "-y",
            "-p",
            str(FOLDER / "ollama"),
            "-c",
            "conda-forge",
            "ollama=0.24.0=cpu*",
        ]
        subprocess.run(install, check=True)
    for name in _WEIGHTS:
        if not (FOLDER / model / name).exists():
            try:
                from huggingface_hub import hf_hub_download
            except ImportError:
                sys.exit("The model has to be downloaded first: pip install huggingface_hub, and run this again.")
            hf_hub_download(f"HuggingFaceTB/{model}", name, local_dir=FOLDER / model)


@contextmanager
def serving(model: str) -> Iterator[str]:
    """Yields the base URL of its OpenAI-compatible API."""
    _download(model)
    address = f"127.0.0.1:{free_port()}"
    environment = os.environ | {
        "HOME": str(FOLDER),
        "OLLAMA_HOST": address,
        "OLLAMA_MODELS": str(FOLDER / "store"),
        "OLLAMA_NO_CLOUD": "1",
        "OLLAMA_CONTEXT_LENGTH": "2048",
    }

    def succeeds(*arguments: str) -> bool:
        return subprocess.run([PROGRAM, *arguments], env=environment, capture_output=True).returncode == 0

    recipe = FOLDER / "Modelfile"
    recipe.write_text(
        f'FROM {FOLDER / model}\nTEMPLATE """{_CHAT_ML}"""\nPARAMETER stop <|im_end|>\nPARAMETER num_thread 1\n'
    )
    with (FOLDER / "server.log").open("w") as log:
        server = subprocess.Popen(["nice", "-n", "5", PROGRAM, "serve"], env=environment, stdout=log, stderr=log)
    try:
        eventually(lambda: succeeds("list"), what="Ollama")
        if not (succeeds("show", model) or succeeds("create", model, "-q", QUANTISATION[model], "-f", str(recipe))):
            sys.exit(f"Ollama could not import {model}. See {FOLDER / 'server.log'}.")
        yield f"http://{address}/v1"
    finally:
        server.terminate()
        server.wait()
