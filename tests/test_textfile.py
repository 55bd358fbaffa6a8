import codecs

import pytest

from trainer import textfile
from trainer.errors import InputError

TEXT = "7 point match\nJosé Müller : 0\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_reads_the_same_however_it_was_saved(encoding, line_end):
    assert textfile.decode(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


def test_marks_left_by_pasting_are_dropped():
    assert textfile.decode(codecs.BOM_UTF8 + "AJ9\u00a0opposite\u200b xxx".encode()) == "AJ9 opposite xxx"


@pytest.mark.parametrize("name", ["Toto 👨\u200d🎨", "علی\u200cرضا"])
def test_a_joiner_stays_only_where_it_is_part_of_the_spelling(name):
    assert textfile.decode(f"\u200d{name}: A\u200cJ9\u200d".encode()) == f"{name}: AJ9"


def test_a_file_that_cannot_be_read_is_refused_by_name(tmp_path):
    large = tmp_path / "large.txt"
    large.write_bytes(b"x" * 11)
    for path, cause in (
        (large, "larger than"),
        (tmp_path, "is a folder"),
        (tmp_path / "gone", "cannot read"),
    ):
        with pytest.raises(InputError, match=cause) as refusal:
            textfile.read_text(path, limit=10)
        assert path.name in str(refusal.value)
