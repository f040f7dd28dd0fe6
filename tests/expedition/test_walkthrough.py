from tests.support.rules import after
from tests.support.walkthroughs import needs_curl, shows, walk_through


@needs_curl
def test_the_expedition_goes_as_the_page_says(server):
    reports = [r for r in walk_through("docs/expedition.md", server.url) if "referee" in r]
    assert {after(report)["day"] for report in reports} == set(range(1, 14))
    assert {after(report)["season"] for report in reports} == {"autumn", "winter"}


def test_a_quoted_reply_may_leave_things_out_but_not_get_them_wrong():
    reply = {"day": 1, "events": [{"type": "a"}, {"type": "b"}], "found": ["x", "y"]}
    assert shows(reply, {"events": [{"type": "b"}]})
    for wrong in {"day": True}, {"found": ["x"]}, {"events": [{"type": "b"}, {"type": "a"}]}:
        assert not shows(reply, wrong)


@needs_curl
def test_the_campaign_goes_as_its_page_says(server):
    assert len(walk_through("docs/campaigns.md", server.url)[-1]["sessions"]) == 3
