"""The rulesets on offer."""

from dataclasses import dataclass

from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.policy import ANYONE, Policy
from hexmarch.api.http.route import service_router
from hexmarch.errors import Invalid, Refusal
from hexmarch.fields import Output
from hexmarch.rules.ruleset import Ruleset

router = service_router("Rulesets")


@dataclass(slots=True)
class Rulesets(Output):
    """Every ruleset that can be named by id."""

    rulesets: list[Ruleset]


@router.get("/rulesets")
@ANYONE
def list_rulesets(request: RequestContext) -> Rulesets:
    """List the rulesets, with all their data."""
    return Rulesets(list(request.app_state.rulebook.rulesets.values()))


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
