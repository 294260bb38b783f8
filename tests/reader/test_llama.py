"""The protocol against llama.cpp itself. Its model is blank, so only the schema can make a reply valid."""

import shutil
import subprocess

import gguf
import httpx
import numpy as np
import pytest

from tests.reader.stand_in import FOOTER, TOKEN, URL
from tests.support import html
from tests.support.services import free_port, is_listening, wait_until

WIDTH, CONTEXT = 32, 8192


def write_blank_model(path):
    """One layer of zeros, and a token for each byte."""
    tokens = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256)), "▁"]
    kind = gguf.TokenType
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_context_length(CONTEXT)
    writer.add_embedding_length(WIDTH)
    writer.add_feed_forward_length(WIDTH)
    writer.add_block_count(1)
    writer.add_head_count(1)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_tokenizer_model("llama")
    writer.add_token_list(tokens)
    writer.add_token_scores([0.0] * len(tokens))
    writer.add_token_types([kind.UNKNOWN, kind.CONTROL, kind.CONTROL, *[kind.BYTE] * 256, kind.NORMAL])
    squares = "attn_q attn_k attn_v attn_output ffn_gate ffn_up ffn_down".split()
    shapes = {f"blk.0.{name}": (WIDTH, WIDTH) for name in squares}
    shapes |= dict.fromkeys(("blk.0.attn_norm", "blk.0.ffn_norm", "output_norm"), (WIDTH,))
    for name, shape in (shapes | {"token_embd": (len(tokens), WIDTH)}).items():
        writer.add_tensor(f"{name}.weight", np.zeros(shape, np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


@pytest.fixture(scope="module")
def llama(tmp_path_factory):
    program = shutil.which("llama-server") or pytest.skip("llama.cpp is not installed (llama-server)")
    folder, port = tmp_path_factory.mktemp("llama"), free_port()
    write_blank_model(folder / "blank.gguf")
    options = (
        f"-m blank.gguf --host 127.0.0.1 --port {port} --api-key {TOKEN} -t 1 -np 1 --chat-template chatml"
    )
    with (folder / "log").open("w") as log:
        process = subprocess.Popen([program, *options.split()], cwd=folder, stdout=log, stderr=log)

    def is_ready():
        assert process.poll() is None, (folder / "log").read_text()
        return is_listening(port) and httpx.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success

    try:
        wait_until(is_ready)
        yield {
            "WEBREF_READER_URL": f"127.0.0.1:{port}",
            "WEBREF_READER_TOKEN": TOKEN,
            "WEBREF_READER_CASES": "all",
            "WEBREF_READER_TIMEOUT": 200,
        }
    finally:
        process.kill()
        process.wait()


def test_llama_cpp_is_held_to_the_choices(project, llama):
    page = html(f"<p>Akari は明るい。</p><p>The dog slept.</p>{FOOTER}")
    settings = llama | project.archive({URL: page})
    result = project.crawl("references", names="Akari", pages=URL, sources="none", settings=settings)
    [item] = result.items
    assert item["reader_decided"] == ["passage", "opinion", "publisher"], result.log
    assert item["passage"].startswith("Akari は明るい。")

    checked = project.run("doctor", settings=llama)
    assert checked.code == 0 and "ok    reader" in checked.out and "no JSON schema" not in checked.out
    refused = project.run("doctor", settings=llama | {"WEBREF_READER_TOKEN": "another"})
    assert refused.code == 1 and "HTTP 401: check WEBREF_READER_TOKEN" in refused.out
