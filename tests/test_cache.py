import os
import subprocess
import sys

from textalign.cache import cache_folder


def test_the_least_recently_used_files_of_any_kind_go_when_a_program_ends(tmp_path, monkeypatch):
    monkeypatch.setenv("TEXTALIGN_CACHE", str(tmp_path))
    (own := tmp_path / "notes").mkdir()
    folders = [own, cache_folder("word-vectors"), cache_folder("tokens"), cache_folder("encodings")]
    for age, folder in enumerate(folders):
        (folder / "data").write_bytes(bytes(1000))
        os.utime(folder / "data", (age, age))
    program = "from textalign.cache import cache_folder; cache_folder('notes')"
    environment = os.environ | {"TEXTALIGN_CACHE_GB": "2.5e-6"}
    subprocess.run([sys.executable, "-c", program], env=environment, check=True)
    assert [(folder / "data").exists() for folder in folders] == [True, False, True, True]
