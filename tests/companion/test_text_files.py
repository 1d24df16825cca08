from pathlib import Path

import pytest

from companion.errors import UserError
from companion.text_files import read_text

TEXT = '{"name": "Přemysl"}\n\nsecond\n'


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_every_unicode_spelling_reads_the_same(tmp_path, encoding, mark, line_end):
    file = tmp_path / "file"
    file.write_bytes((mark + TEXT.replace("\n", line_end)).encode(encoding))
    assert read_text(file, 1000) == TEXT


def test_a_legacy_encoding_is_refused_with_its_line(tmp_path):
    file = tmp_path / "file"
    file.write_bytes("one\r\ntwo\r\nPřemysl".encode("cp1250"))
    with pytest.raises(UserError, match=r"file: line 3: .*UTF-8"):
        read_text(file, 1000)


def test_the_limit_is_the_largest_size_allowed(tmp_path):
    file = tmp_path / "file"
    file.write_text("x" * 1000)
    assert len(read_text(file, 1000)) == 1000
    with pytest.raises(UserError, match="limit is 999 B"):
        read_text(file, 999)


def test_a_file_with_no_end_is_refused():
    with pytest.raises(UserError, match="limit is 10 MB"):
        read_text(Path("/dev/zero"), 10_000_000)


@pytest.mark.parametrize(
    ("name", "cause"), [("missing", "no such file"), (".", "folder"), ("x" * 300, "too long")]
)
def test_what_cannot_be_opened_is_refused_with_the_cause(tmp_path, name, cause):
    with pytest.raises(UserError, match=cause):
        read_text(tmp_path / name, 1000)
