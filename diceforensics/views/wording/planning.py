"""How many rolls are needed, in plain words."""

from __future__ import annotations

from diceforensics.analysis.planning import Plan
from diceforensics.arguments import USUAL_POWER
from diceforensics.views import numbers as say
from diceforensics.views.wording.detection import too_hopeful
from diceforensics.views.wording.verdicts import outcome, records, too_often


def shape_label(shape: str, plan: Plan) -> str:
    noun = outcome(plan.kind)
    return {
        "spread": f"all {noun}s off",
        "one-face": f"one {noun} heavy",
        "named-face": f"one {noun} heavy, and named",
    }[shape]


def summary(plan: Plan) -> str:
    clear = min(plan.to_clear, key=lambda row: abs(row.power - USUAL_POWER))
    catch = next(row for row in plan.to_catch if row.power == clear.power)
    often, die = f"{say.percent(clear.power)} of the time", plan.kind
    rolls = records(die, catch.rolls) if catch.rolls else "over a billion rolls"
    return (
        f"To catch a {plan.die} whose {outcome(die)}s are typically {say.percent(plan.bias)} off "
        f"their fair share {often}, at alpha {catch.alpha:g}, you need {rolls}. To show that a "
        f"fair one is within {say.percent(plan.tolerance)} {often}, you need "
        f"{records(die, clear.rolls)}. Fix the number first, and test once at the end."
        + too_hopeful([row.method for row in plan.to_catch] + [row.method for row in plan.reach])
    )


def shapes(plan: Plan) -> str:
    noun = outcome(plan.kind)
    return (
        f"A bias of {say.percent(plan.bias)} can be every {noun} a little off, or one {noun} that "
        f"comes up {too_often(plan.one_face_excess)}. Named means that you say which one "
        "beforehand and test it alone; `analyse --suspect` shares its alpha between two tests, so "
        "plan for half of it. Alpha is the risk of accusing fair dice (`analyse` uses 0.005), and "
        "power the chance of catching biased ones."
    )
