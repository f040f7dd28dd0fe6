"""Many stateless questions in one request."""

import pytest

from hexmarch import limits
from hexmarch.api.http.context import LARGE_BODY
from hexmarch.api.routes.batch import BATCHABLE

SEED = {"seed": "batch"}
WOODS = {"name": "Woods", "rows": [{"text": "[[1d4]] foxes"}]}
HOUSE_RULES = {"extends": "dolmenwood", "patch": {"terrains": {"bog": {"class": "light"}}}}
QUESTIONS = [
    ("/travel-points", {"members": [{"name": "Ada", "speed": 30.0}]}),
    ("/travel-points", {"movement_inches": 9}),
    ("/hex-cost", {"terrain": "Bog", "ruleset": HOUSE_RULES}),
    ("/lost-check", {"terrain": "bog", "entered_rolls": {"lost": [1]}} | SEED),
    ("/lost-check/odds", {"terrain": "bog"}),
    ("/encounter", {"terrain": "bog", "force": True, "table": WOODS} | SEED),
    ("/encounter/odds", {"terrain": "bog"}),
    ("/exhaustion", {"days": ["forced_march", "travel"]}),
    ("/push-mount", {"ruleset": "dungeon_hours", "mount": "light_horse", "pace": "hurried"} | SEED),
    ("/weather", SEED),
    ("/sleep-check", {"season": "winter", "fire": True, "bedroll": True} | SEED),
    ("/sleep-check/odds", {"tent": True}),
]
REFUSED = [
    ("/hex-cost", {"terrain": "swmap"}),
    ("/hex-cost", {}),
    ("/travel-points", {"speed": True}),
    ("/travel-points", {"speed": "30"}),
    ("/travel-points", {"sped": 30}),
    ("/lost-check", {"terrain": "bog", "entered_rolls": {"lost": [7]}}),
    ("/lost-check", {"terrain": "bog", "roll_mode": "ask"}),
]


def ask(api, questions, query=""):
    requests = [{"path": path, "body": body} for path, body in questions]
    reply = api.post(f"/batch{query}", json={"requests": requests})
    assert reply.status_code == 200, reply.text
    return reply.json()["results"]


def test_each_question_succeeds_or_fails_as_it_would_alone(api):
    assert {path for path, _ in QUESTIONS} == set(BATCHABLE)
    mixed = REFUSED[:3] + QUESTIONS + REFUSED[3:]
    alone = [api.post(path, json=body) for path, body in mixed]
    assert [it.is_success for it in alone] == [each in QUESTIONS for each in mixed]
    assert ask(api, mixed) == [{"status": it.status_code, "body": it.json()} for it in alone]


@pytest.mark.parametrize("path", ["/batch", "/sessions", "/forecast", "/health", "/lost-chek"])
def test_only_the_quick_stateless_rules_can_be_batched(api, path):
    fine, refused = ask(api, [("/weather", SEED), (path, {})])
    assert (fine["status"], refused["status"]) == (200, 422)
    assert refused["body"]["errors"][0]["pointer"] == "/requests/1/path"


@pytest.mark.parametrize("body", [[], "winter", 3, False])
def test_a_body_that_is_not_an_object_fails_alone(api, body):
    results = ask(api, [("/weather", body), ("/weather", None)])
    assert [result["status"] for result in results] == [422, 200]


def test_questions_without_a_seed_do_not_share_dice(api):
    assert len({result["body"]["seed"] for result in ask(api, [("/weather", {})] * 5)}) == 5


def test_a_batch_large_enough_for_a_worker_process_knows_every_path(api):
    padding = [("/weather", {"seed": "x" * 200})] * (LARGE_BODY // 200)
    assert ask(api, QUESTIONS + padding)[: len(QUESTIONS)] == ask(api, QUESTIONS)


def test_the_largest_batch_is_answered_in_order_and_a_larger_one_is_refused(api):
    questions = [("/weather", {"seed": f"{n:080}"}) for n in range(limits.BATCH_REQUESTS)]
    seeds = [result["body"]["seed"] for result in ask(api, questions)]
    assert seeds == [body["seed"] for _, body in questions]
    too_many = [{"path": "/weather"}] * (limits.BATCH_REQUESTS + 1)
    assert api.post("/batch", json={"requests": too_many}).status_code == 422
    assert ask(api, []) == []


def test_markup_reaches_each_answer(api):
    table = {"name": "Woods", "rows": [{"text": "a *fox*"}]}
    question = "/encounter", {"terrain": "bog", "force": True, "table": table} | SEED
    (result,) = ask(api, [question], "?markup=discord")
    assert r"\*fox\*" in result["body"]["summary"]
