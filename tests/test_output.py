import errno

import pytest

from diceforensics.errors import OutputError
from diceforensics.output import write_whole


@pytest.mark.parametrize(
    ("failure", "raised"),
    [
        (OSError(errno.ENOSPC, "No space left"), OutputError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_failed_write_leaves_the_old_file_whole_and_no_litter(tmp_path, failure, raised):
    def chunks():
        yield b"half of the new"
        raise failure

    target = tmp_path / "report.pdf"
    target.write_bytes(b"old")
    with pytest.raises(raised):
        write_whole(target, chunks())
    assert target.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [target]


def test_a_write_replaces_the_file(tmp_path):
    target = tmp_path / "rolls.csv"
    target.write_bytes(b"older and longer")
    write_whole(target, [b"n", b"ew"])
    assert target.read_bytes() == b"new"


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(OutputError, match="folder"):
        write_whole(tmp_path, [b""])
