from tests.campaign.sharing.conftest import WAR


def test_a_phone_follows_a_public_house_rule_and_never_a_secret_one(played, share):
    secret = "counter Zqdoom secret", "whenever death: set zqdoom +1: zqwhy", "whenever zqdoom reaches 1: remind: zqnow"
    table = share(played(*WAR, *secret, "whenever death: note: We bury [[who]].", "mission"))
    phone = table.phone("Ben")
    stream = phone.follow()
    stream.next()
    table.campaign.record("dies roy")
    pages = [str(stream.until("We bury")), *(phone.get(path).text for path in ("", "sessions/1.html", "search.html"))]
    assert "We bury" in pages[2] and not any(word in "".join(pages).lower() for word in ("zqdoom", "zqwhy", "zqnow"))
