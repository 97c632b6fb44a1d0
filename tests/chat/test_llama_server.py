"""The exchange with a real llama-server, which serves a small instruction-tuned model."""

import json
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
import requests

import barsmith
from barsmith.chat.client import Client
from barsmith.conf.settings import Decoding
from barsmith.phonetics.syllables import count_syllables
from barsmith.registry import Shelf
from barsmith.utils.errors import UserError

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("llama-server"), reason="there is no llama-server on PATH"),
]

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
KEY = "made-up-for-this-test"
GATE = "I left my only set of keys beside the gate"


def write_gguf(folder, path):
    """llama.cpp's packages leave out its converter. This much of one suits SmolLM2."""
    import gguf
    from safetensors.torch import load_file

    config, tokenizer, chat = (
        json.loads((folder / f"{name}.json").read_bytes())
        for name in ("config", "tokenizer", "tokenizer_config")
    )
    file = gguf.GGUFWriter(path, "llama")
    file.add_context_length(config["max_position_embeddings"])
    file.add_embedding_length(config["hidden_size"])
    file.add_block_count(config["num_hidden_layers"])
    file.add_feed_forward_length(config["intermediate_size"])
    file.add_head_count(config["num_attention_heads"])
    file.add_head_count_kv(config["num_key_value_heads"])
    file.add_layer_norm_rms_eps(config["rms_norm_eps"])
    file.add_rope_freq_base(config["rope_theta"])

    numbers, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
    tokens = sorted(numbers, key=numbers.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    kinds = gguf.TokenType
    file.add_tokenizer_model("gpt2")
    file.add_tokenizer_pre("smollm")
    file.add_token_list(tokens)
    file.add_token_types([kinds.CONTROL if token in special else kinds.NORMAL for token in tokens])
    file.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    file.add_bos_token_id(config["bos_token_id"])
    file.add_eos_token_id(config["eos_token_id"])
    file.add_chat_template(chat["chat_template"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    half_head = config["hidden_size"] // config["num_attention_heads"] // 2
    for name, weight in load_file(folder / "model.safetensors").items():
        if "q_proj" in name or "k_proj" in name:  # llama.cpp rotates neighbouring pairs
            weight = weight.unflatten(0, (-1, 2, half_head)).transpose(1, 2).flatten(0, 2)
        stored = weight.half() if weight.ndim == 2 else weight.float()
        file.add_tensor(names.get_name(name, try_suffixes=[".weight"]), stored.numpy())
    file.write_header_to_file()
    file.write_kv_data_to_file()
    file.write_tensors_to_file()
    file.close()


@pytest.fixture(scope="module")
def llama_server(tmp_path_factory, own_environment):
    code = (
        "from huggingface_hub import snapshot_download as fetch; "
        f"print(fetch({MODEL!r}, allow_patterns=['*.json', 'model.safetensors']))"
    )
    folder = subprocess.check_output([sys.executable, "-c", code], env=own_environment, text=True)
    weights = tmp_path_factory.mktemp("llama") / "model.gguf"
    write_gguf(Path(folder.strip()), weights)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --threads 1 --ctx-size 4096 --parallel 1"
    command = ["llama-server", "--model", weights, "--api-key", KEY, *options.split()]
    url = f"http://127.0.0.1:{port}"
    with subprocess.Popen(command) as server:
        try:
            while not is_ready(url):
                assert server.poll() is None, "llama-server stopped"
                time.sleep(0.2)
            yield url
        finally:
            server.kill()


def is_ready(url):
    with suppress(requests.ConnectionError):
        return requests.get(f"{url}/health", timeout=90).ok
    return False


@pytest.fixture
def shelf(llama_server, monkeypatch, tmp_path):
    for name, value in {"URL": llama_server, "MODEL": "smollm2", "KEY": KEY}.items():
        monkeypatch.setenv(f"BARSMITH_CHAT_{name}", value)
    return Shelf(tmp_path, Decoding(models={"chat": {"max_tokens": 60, "rounds": 3}}))


def test_a_line_with_loose_rules_is_written(shelf):
    verse = barsmith.write(GATE, "chat", bars=2, scheme="X", syllables=(3, 32), models=shelf)
    print(verse.lines)
    assert verse.lines[0] == GATE
    assert 3 <= count_syllables(verse.lines[1]) <= 32


def test_faults_are_sent_back_until_the_rounds_run_out(shelf, monkeypatch):
    exchanges, complete = [], Client.complete

    def recorded(self, messages, seed):
        exchanges.append((messages, complete(self, messages, seed)))
        return exchanges[-1][1]

    monkeypatch.setattr(Client, "complete", recorded)
    with pytest.raises(UserError, match=r"gave no line 2 of 32-32 syllables .* in 3 replies"):
        barsmith.write(GATE, "chat", bars=2, syllables=(32, 32), end="isthmus", models=shelf)
    print(*(reply for _, reply in exchanges), sep="\n")
    assert [len(messages) for messages, _ in exchanges] == [2, 4, 4]
    assert any(reply.text.strip() for _, reply in exchanges)


def test_a_wrong_key_is_refused(shelf, monkeypatch):
    monkeypatch.setenv("BARSMITH_CHAT_KEY", "another")
    with pytest.raises(UserError, match="HTTP 401"):
        barsmith.write(GATE, "chat", bars=2, models=shelf)
