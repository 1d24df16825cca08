"""The labels of a folder of photos of boards."""

import pytest

from companion.errors import UserError
from scripts.trials.board_labels import Label, LabelledHex, read_labels

LINE = '{"file":"A.jpg","hexes":[{"hex":[0,0],"terrain":"fields","number":5}],"robber":[0,0]}'
TYPED = '{"file":"A.jpg","hexes":[{"hex":[0,0],"terrain":" Fields","number":"5"}],"Robber":[0,0]}'


@pytest.mark.parametrize("text", [LINE, f"\ufeff\r\n{LINE}\r\n\r\n", TYPED])
def test_labels_read_alike_however_they_were_saved(tmp_path, text):
    (tmp_path / "labels.jsonl").write_bytes(text.encode())
    assert read_labels(tmp_path) == [Label("A.jpg", (LabelledHex((0, 0), "fields", 5),), (0, 0))]


@pytest.mark.parametrize(
    ("bad", "cause"), [(LINE[:-1], "Expecting"), (LINE.replace("fields", "corn"), "corn")]
)
def test_a_bad_label_is_named_with_its_line(tmp_path, bad, cause):
    (tmp_path / "labels.jsonl").write_text(f"{LINE}\n{bad}\n")
    with pytest.raises(UserError, match=f"line 2: .*{cause}"):
        read_labels(tmp_path)
