"""A call costs what it touches, however long the campaign has been played."""

import pytest
from sqlalchemy import Engine, event

from tests.support.campaigns import Campaign
from tests.support.workers import without_workers

pytestmark = pytest.mark.sqlite


@pytest.fixture
def api(tmp_path):
    """Its `work` has an item for every ten instructions that SQLite runs."""
    work = []

    def count_work(connection, _):
        connection.set_progress_handler(lambda: work.append(1), 10)

    event.listen(Engine, "connect", count_work)
    with without_workers(tmp_path) as client:
        client.work = work
        yield client
    event.remove(Engine, "connect", count_work)


def work_after(api, laps, call):
    """Of `call`, once two parties have walked to and fro beside an idle one."""
    campaign = Campaign(api)
    for party in campaign.set_out(), campaign.set_out():
        for _ in range(laps):
            party.do("move", path=["0506", "0505"])
            party.do("end-day")
    idle = campaign.set_out(start="0909")
    api.work.clear()
    call(campaign, idle)
    return len(api.work)


@pytest.mark.parametrize(
    "call",
    [
        lambda campaign, _: campaign.picture(),
        lambda campaign, _: campaign.picture("?radius=2"),
        lambda _, idle: idle.api.delete(idle.url, headers=idle.referee).raise_for_status(),
    ],
    ids=["a picture", "a crop", "deleting a party"],
)
def test_other_parties_history_adds_no_work(api, call):
    young, old = work_after(api, 1, call), work_after(api, 40, call)
    assert 0 < old < 1.25 * young
