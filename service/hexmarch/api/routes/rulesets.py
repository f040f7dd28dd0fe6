"""The rulesets on offer."""

from dataclasses import dataclass

from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.policy import ANYONE, Policy
from hexmarch.api.http.route import service_router
from hexmarch.errors import Invalid, Refusal
from hexmarch.fields import Output
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.offers import Offers, offers_of

router = service_router("Rulesets")


@dataclass(slots=True)
class Rulesets(Output):
    """Every ruleset that can be named by id."""

    rulesets: list[Ruleset]
    offers: dict[str, Offers]
    """By id, what each has and lacks. A session's `options` give the same for its own rules."""


@router.get("/rulesets")
@ANYONE
def list_rulesets(request: RequestContext) -> Rulesets:
    """List the rulesets, with all their data."""
    by_id = request.app_state.rulebook.rulesets
    return Rulesets(list(by_id.values()), {id: offers_of(it) for id, it in by_id.items()})


@router.get("/rulesets/{ruleset_id}")
@Policy("anyone", refuses=(404,))
def get_ruleset(request: RequestContext, ruleset_id: str) -> Ruleset:
    """Read a ruleset.

    This is the data that house rules patch.
    """
    try:
        return request.rules(ruleset_id)
    except Invalid as error:
        raise Refusal("not_found", error.detail) from None
