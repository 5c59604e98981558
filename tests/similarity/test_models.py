"""Each download runs in a fresh process with an empty cache, against a hub on the loopback."""

import hashlib
import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from textalign.errors import TextAlignError
from textalign.progress import Progress
from textalign.similarity.model_files import missing_part, needed_files
from textalign.similarity.models import load_model, load_network, model_revision

COMMIT = "a" * 40
SCRIPT = """
import json, sys
from textalign.errors import TextAlignError
from textalign.progress import Progress
from textalign.similarity.model_files import cached_folder
from textalign.similarity.models import load_model

name, cancel_at = sys.argv[1], float(sys.argv[2])
cached = lambda: bool(cached_folder(name if "/" in name else f"sentence-transformers/{name}"))
seen = {"before": cached(), "bytes": []}
assert "torch" not in sys.modules

def listen(stage, done, total):
    if total:
        seen["bytes"].append([done, total])
        if done > cancel_at:
            progress.cancel()

progress = Progress(listen)
try:
    seen["width"] = len(load_model(name, progress).encode("a b"))
except TextAlignError as error:
    seen["error"] = str(error)
print(json.dumps(seen | {"after": cached(), "torch": "torch" in sys.modules}))
"""


@pytest.fixture(scope="module")
def tiny_files(tmp_path_factory):
    """A real, untrained model of about a megabyte."""
    from transformers import BertConfig, BertModel

    folder = tmp_path_factory.mktemp("tiny")
    config = BertConfig(vocab_size=30000, hidden_size=12, num_hidden_layers=1, intermediate_size=12)
    BertModel(config).save_pretrained(folder)
    (folder / "vocab.txt").write_text("[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\na\nb\n")
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.fixture
def hub(tiny_files):
    files = tiny_files | {"pytorch_model.bin": b"x", "onnx/model.onnx": b"x", "tf_model.h5": b"x"}

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.requests.append(self.path)
            if self.path.startswith("/api/models/sentence-transformers/tiny"):
                siblings = [{"rfilename": name} for name in files]
                body = json.dumps({"id": "tiny", "sha": COMMIT, "siblings": siblings}).encode()
            else:
                body = files.get(self.path.partition("/resolve/main/")[2])
            self.send_response(200 if body else 404)
            self.send_header("X-Repo-Commit", COMMIT)
            self.send_header("Content-Length", len(body or b""))
            if body:
                self.send_header("ETag", hashlib.sha256(body).hexdigest())
            else:
                code = "EntryNotFound" if "/resolve/" in self.path else "RepoNotFound"
                self.send_header("X-Error-Code", code)
            self.end_headers()
            return body or b""

        def do_GET(self):
            body = self.do_HEAD()
            if self.path.endswith(".safetensors"):
                server.sends_weights.wait()
            with suppress(ConnectionError):
                self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.sends_weights = [], threading.Event()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.sends_weights.set()
        server.shutdown()


@pytest.fixture
def load(hub, tmp_path):
    def run(name, cancel_at="inf", **variables):
        env = {k: v for k, v in os.environ.items() if not k.startswith("HF_")} | variables
        env |= {"HF_HOME": str(tmp_path), "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}"}
        env |= {"no_proxy": "127.0.0.1"}
        command = [sys.executable, "-c", SCRIPT, name, cancel_at]
        done = subprocess.run(command, env=env, capture_output=True, text=True)
        assert done.stderr == ""
        return json.loads(done.stdout)

    return run


def test_a_stalled_download_can_be_cancelled_and_then_finished_in_silence(load, hub):
    stopped = load("tiny", cancel_at="1")
    assert (stopped["error"], stopped["after"]) == ("Cancelled.", False)

    hub.sends_weights.set()
    first = load("tiny")
    assert (first["before"], first["width"], first["after"]) == (False, 12, True)
    done, totals = zip(*first["bytes"], strict=True)
    assert list(done) == sorted(done) and len(set(done)) > 2 and done[-1] == totals[0]
    assert not [path for path in hub.requests if path.endswith((".bin", ".onnx", ".h5"))]

    hub.requests.clear()
    assert load("sentence-transformers/tiny")["width"] == 12
    assert hub.requests == []


@pytest.mark.parametrize(
    ("name", "variables", "cause"),
    [
        ("someone/else", {}, "someone/else is neither a folder nor a model"),
        ("./no/folder", {}, "./no/folder is neither a folder nor a model"),
        ("tiny", {"HF_HUB_OFFLINE": "1"}, "could not be downloaded (HF_HUB_OFFLINE is set)"),
    ],
)
def test_a_model_that_cannot_be_fetched_is_refused_before_torch_loads(load, name, variables, cause):
    seen = load(name, **variables)
    assert cause in seen["error"] and not seen["torch"]


def test_a_hub_that_hangs_up_is_no_connection(load, hub):
    hub.verify_request = lambda *_: False
    assert "no connection to Hugging Face" in load("tiny")["error"]


@pytest.mark.parametrize(
    ("left_out", "part"),
    [("config.json",) * 2, ("model.safetensors",) * 2, ("vocab.txt", "tokenizer.json")],
)
def test_a_folder_that_is_no_model_is_told_what_it_lacks(tiny_files, tmp_path, left_out, part):
    for name in tiny_files.keys() - {left_out}:
        (tmp_path / name).write_bytes(tiny_files[name])
    with pytest.raises(TextAlignError, match=part):
        load_model(str(tmp_path), Progress())


def test_a_later_module_must_be_there_too(tiny_files, tmp_path):
    modules = [{"path": "", "type": "Transformer"}, {"path": "1_Pooling", "type": "Pooling"}]
    for name, content in (tiny_files | {"modules.json": json.dumps(modules).encode()}).items():
        (tmp_path / name).write_bytes(content)
    assert missing_part(tmp_path) == "1_Pooling"


@pytest.mark.parametrize("loader", [load_model, load_network])
def test_a_models_own_code_is_not_run(loader, tiny_files, tmp_path):
    config = {"model_type": "own", "auto_map": {"AutoConfig": "own.C", "AutoModel": "own.M"}}
    own = {"config.json": json.dumps(config), "own.py": f"open({str(tmp_path / 'ran')!r}, 'w')"}
    for name, content in (tiny_files | {k: v.encode() for k, v in own.items()}).items():
        (tmp_path / name).write_bytes(content)
    with pytest.raises(TextAlignError, match="code of its own"):
        loader(str(tmp_path), Progress())
    assert not (tmp_path / "ran").exists()


def test_each_module_brings_one_form_of_its_weights():
    files = ["model.safetensors", "pytorch_model.bin", "2_Dense/pytorch_model.bin", "config.json"]
    assert needed_files([*files, "openvino/config.json", "README.md", "flax_model.msgpack"]) == [
        "config.json",
        "2_Dense/pytorch_model.bin",
        "model.safetensors",
    ]


def test_a_revision_is_the_hubs_commit_or_follows_a_folders_files(
    tiny_files, tmp_path, small_model
):
    load_network(small_model, Progress())
    assert len(bytes.fromhex(model_revision(small_model))) == 20
    for name, content in tiny_files.items():
        (tmp_path / name).write_bytes(content)
    before = model_revision(str(tmp_path))
    (tmp_path / "model.safetensors").write_bytes(tiny_files["model.safetensors"][::-1])
    assert model_revision(str(tmp_path)) not in (before, None)
