import pytest

from campaign.errors import Trouble
from campaign.imports import scripts


@pytest.mark.parametrize("data", [b"", b" \n\n", b"# Only a comment.\n", b"\xef\xbb\xbf"])
def test_an_empty_script_says_so(played, tmp_path, data):
    for campaign in ("New", str(tmp_path / "New.tablebook")):
        with pytest.raises(Trouble, match=r"^The script is empty") as refused:
            scripts.play(campaign, data)
        assert "no campaign" not in refused.value.message
    assert "is empty" in scripts.play(str(played("game war: Old").path), data).notices[0]
