from campaign.recaps.writing import Links
from rules.marks import marked


def test_a_released_link_mark_still_links_from_inside_an_f_string():
    assert Links({3: "kyle"}).pieces(f"See {marked(3, 'Kyle')}.") == [("See ", ""), ("Kyle", "kyle"), (".", "")]
