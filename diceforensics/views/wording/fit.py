"""A fit in plain words. One that cannot be trusted says so, and says nothing else."""

from __future__ import annotations

from dataclasses import replace

from diceforensics.bayes.fit.result import (
    FEW_DICE,
    LEAST_ESS,
    MOST_RHAT,
    Axis,
    Batch,
    Cause,
    CheckKind,
    Diagnostics,
    Estimate,
    Fit,
    FittedDie,
    Shape,
    Size,
)
from diceforensics.views import numbers as say
from diceforensics.views.text import shortened
from diceforensics.views.wording.verdicts import records

DISTRUST = "Do not trust this fit"
NONE_FITS = "None of the four causes fits"
BIAS_MEANS = "Bias is how far a face's chance typically is from its fair share."
TOTALS_CANNOT = (
    "Totals cannot tell the two dice apart. These figures hold only if the dice are alike: one "
    "loaded die beside a fair one looks like two dice with half the bias, and opposite biases "
    "nearly cancel. So totals never clear the dice; to do that, record each die."
)
CAUSES: dict[Cause, str] = {
    "neither": "Neither: a fair die",
    "mass": "Centre of mass only",
    "axes": "Unequal axes only",
    "both": "Both",
}
QUESTIONS: dict[CheckKind, str] = {
    "counts": "Could the model give these counts?",
    "scatter": "Do the dice scatter as the model expects?",
    "furthest": "Is the oddest die within the batch's range?",
    "kinds": "Do the dice look like one kind, not a mix?",
}
_SHAPE_HEADLINES = {
    "mass": "Rolls as if weighted to one side",
    "axes": "Rolls as if not quite a cube",
    "both": "Rolls as if both weighted and not quite a cube",
    "unclear": "Uneven, but the cause is open",
    "not-shown": "No flaw shown",
}
_MAY_NOT_HELP = "The model also seems not to describe these rolls, so more draws may not help."
_FINDINGS = {"beyond": "Beyond tolerance", "within": "Within tolerance", "open": "Not settled"}


def explain_fit(fit: Fit) -> Fit:
    fit = replace(fit, warnings=tuple(_warnings(fit)))
    fit = replace(fit, dice=tuple(_explain_die(die, fit) for die in fit.dice))
    if not fit.trusted and (fit.batch or not fit.diagnostics.converged):
        headline, summary = DISTRUST, " ".join(fit.warnings)
    elif fit.batch:
        headline, summary = _batch_headline(fit, fit.batch), " ".join(batch_story(fit, fit.batch))
    elif len(fit.dice) == 1:
        headline, summary = fit.dice[0].headline, fit.dice[0].summary
    else:
        headline = f"{len(fit.dice)} separate fits" + ("" if fit.trusted else ", not all sound")
        summary = " ".join(f"{shortened(die.name)}: {die.headline.lower()}." for die in fit.dice)
    return replace(fit, headline=headline, summary=summary)


def sized(size: Estimate) -> str:
    return f"{say.percent(size.estimate)} ({say.percent(size.low)} to {say.at_most(size.high)})"


def _explain_die(die: FittedDie, fit: Fit) -> FittedDie:
    cautions = list(die.cautions)
    if not fit.diagnostics.converged or (fit.batch and not fit.trusted):
        return replace(die, headline=DISTRUST, summary=" ".join(fit.warnings))
    if misfit := _misfit(die, fit):
        return replace(die, headline=NONE_FITS if die.shape else DISTRUST, summary=misfit)
    size = _size_sentence(die.bias, fit.tolerance)
    if die.shape:
        headline = _SHAPE_HEADLINES[die.shape.cause]
        if die.shape.lone_face and die.shape.cause == "both":
            headline = f"Face {die.shape.lone_face} is off, and the cause is open"
        if die.bias.finding == "within" and die.shape.cause != "not-shown":
            headline += ", but too slightly to matter"
        summary = " ".join(_shape_story(die, die.shape, size))
        cautions += _shape_cautions(die.shape)
    elif fit.batch:
        headline = _FINDINGS[die.bias.finding] + (", going by its batch" * die.by_company)
        summary = size
        if die.by_company:
            cautions.append("Its own rolls do not show this. It holds if the die is like the rest.")
        if die.stray:
            cautions.append("It is unlike the rest of the batch, and was fitted alone.")
    else:
        headline, summary = _sums_story(die, size)
        cautions.append(TOTALS_CANNOT)
    return replace(die, headline=headline, summary=summary, cautions=tuple(cautions))


def _not_cheating(*sizes: Size) -> str:
    ordinary = (
        "Ordinary dice are seldom over 30% off, but"
        if any(size.low > 0.3 for size in sizes)
        else "Many ordinary dice are uneven, so"
    )
    return f"{ordinary} this alone does not show that anyone cheated."


def _size_sentence(size: Size, tolerance: float) -> str:
    sentence = (
        f"The bias is about {sized(size)}, and the chance that it is beyond the "
        f"{say.percent(tolerance)} tolerance is {say.chance(size.beyond_tolerance)}"
    )
    return f"{sentence}{_before(size)}."


def _before(size: Size) -> str:
    if size.finding != "open":
        return ""
    return f"; before any rolls the model put that at {say.chance(size.prior_beyond_tolerance)}"


def _warnings(fit: Fit) -> list[str]:
    if not fit.diagnostics.converged:
        misfit = any(check.failed for check in fit.checks)
        return [_unsettled(fit.diagnostics), *([_MAY_NOT_HELP] if misfit else [])]
    if not fit.batch:
        return [f"{shortened(d.name)}: {why}" for d in fit.dice if (why := _misfit(d, fit))]
    if fit.trusted:
        return []
    return [
        "These dice do not behave like one batch: they may be a mix of kinds, or some may be far "
        "from the rest. Pooling them would make sound dice look crooked. Fit each kind separately "
        "with --where or --column, or judge each die with `diceforensics analyse`."
    ]


def _unsettled(found: Diagnostics) -> str:
    faults = {
        f"its chains disagree (R-hat {found.max_rhat:.3f})": found.max_rhat >= MOST_RHAT,
        f"its draws are worth only {int(found.min_ess):,} independent ones, under the "
        f"{LEAST_ESS} needed": found.min_ess < LEAST_ESS,
        f"it made {say.counted(found.divergences, 'divergent step')}": found.divergences > 0,
    }
    return (
        f"The sampler did not settle: {say.listed([text for text in faults if faults[text]])}. "
        "The figures may be wrong. Run `diceforensics fit` with more --draws or another --seed; "
        "`diceforensics analyse` needs no sampler."
    )


def _misfit(die: FittedDie, fit: Fit) -> str:
    if die.shape and die.shape.cause == "none-fits":
        return (
            "No slight shift of weight or difference in the axes gives counts like these, so the "
            "model's figures mean little. The die may be grossly loaded or misprinted, or the "
            "rolls wrongly recorded. `diceforensics analyse` measures the bias whatever its cause."
        )
    if any(check.failed and check.name == die.name for check in fit.checks):
        return (
            "Two like dice would hardly ever give these totals, so the model's figures mean "
            "little. The dice may differ from each other, or the totals be wrongly recorded. "
            "Record each die, or test the totals as they are with `diceforensics analyse`."
        )
    if die.ambiguous:
        return (
            "Quite different dice would give these totals about equally well, and the fit found "
            "only one kind. Record each die, or more throws."
        )
    return ""


def _names(dice: list[FittedDie]) -> str:
    return say.listed([shortened(die.name, 30) for die in dice])


def _batch_headline(fit: Fit, batch: Batch) -> str:
    findings = [die.bias.finding for die in fit.dice]
    if batch.shared.bias.finding == "beyond":
        return "The batch shares a bias"
    if shown := sum(die.bias.finding == "beyond" and not die.by_company for die in fit.dice):
        return (
            f"{shown:,} of {len(findings):,} dice {'is' if shown == 1 else 'are'} beyond tolerance"
        )
    if set(findings) == {"within"}:
        return "The batch is within tolerance"
    return "The batch looks uneven" if "beyond" in findings else "Not settled for every die"


def batch_story(fit: Fit, batch: Batch) -> list[str]:
    """A paragraph each on the dice, on what they share, and on the next one."""
    tolerance, shared, coming = say.percent(fit.tolerance), batch.shared.bias, batch.next_die.bias
    beyond = [die for die in fit.dice if die.bias.finding == "beyond"]
    within = sum(die.bias.finding == "within" for die in fit.dice)
    counts = {
        "beyond it": len(beyond),
        "within it": within,
        "in need of more rolls": len(fit.dice) - len(beyond) - within,
    }
    parts = [f"{n:,} {'is' if n == 1 else 'are'} {where}" for where, n in counts.items() if n]
    dice = [f"The tolerance is {tolerance}. Of {len(fit.dice):,} dice, {say.listed(parts)}."]
    if shown := [die for die in ranked(fit) if die in beyond and not die.by_company]:
        dice.append(f"Beyond it even without the others' rolls: {_names(shown)}.")
    if leaning := sum(die.by_company for die in fit.dice):
        dice.append(
            f"For {say.counted(leaning, 'die', 'dice')} the finding is borrowed from the batch, "
            "and holds only if the die is like the rest."
        )
    if strays := [die for die in fit.dice if die.stray]:
        dice.append(f"Unlike the rest, and so left out of the batch's figures: {_names(strays)}.")
    if beyond or shared.finding == "beyond":
        dice.append(_not_cheating(shared, *(die.bias for die in beyond)))

    common = (
        f"The dice share a bias of about {sized(shared)}; {_furthest_face(fit.dice[0], batch)}."
        if shared.finding == "beyond"
        else f"Any bias that the dice share is probably under {say.at_most(shared.high)}."
    )
    spread = f"Each die typically differs from the batch by {sized(batch.spread)}."
    few = (
        " So few dice say little about that, or about the next die."
        if len(fit.dice) - len(strays) < FEW_DICE
        else ""
    )
    next_die = (
        f"Expect the next die{', if it is like the rest,' * bool(strays)} to have a bias of "
        f"{sized(coming)}. The chance that it is beyond tolerance is "
        f"{say.chance(coming.beyond_tolerance)}{_before(coming)}."
    )
    return [" ".join(dice), f"{common} {spread}{few}", next_die]


def ranked(fit: Fit) -> list[FittedDie]:
    return sorted(fit.dice, key=lambda die: (-die.bias.beyond_tolerance, -die.bias.estimate))


def face_labels(die: FittedDie) -> list[str]:
    return list(die.die.face_labels if die.die.kind == "single" else map(str, die.faces))


def _furthest_face(die: FittedDie, batch: Batch | None = None) -> str:
    chances = batch.shared if batch else die
    at = max(range(len(die.fair)), key=lambda i: abs(chances.probabilities[i] / die.fair[i] - 1))
    return (
        f"face {face_labels(die)[at]} looks furthest off, at "
        f"{say.share(chances.probabilities[at])} ({say.share(chances.low[at])} to "
        f"{say.share(chances.high[at])}) against a fair {say.share(die.fair[at])}"
    )


def _sums_story(die: FittedDie, size: str) -> tuple[str, str]:
    given = f"Going by {records(die.die, die.n)}, and if the two dice are alike,"
    if die.bias.finding == "beyond":
        return "Uneven dice", f"{given} {_furthest_face(die)}. {size} {_not_cheating(die.bias)}"
    if die.bias.finding == "within":
        return "Within tolerance, if the dice are alike", f"{given} both are near fair. {size}"
    return "Not settled", f"{given} it is still open whether they are within tolerance. {size}"


def _shape_story(die: FittedDie, shape: Shape, size: str) -> list[str]:
    rolls = records(die.die, die.n)
    if shape.cause == "not-shown":
        fair = next(one for one in shape.explanations if one.cause == "neither")
        return [
            f"After {rolls}, no flaw is established: the chance of a fair die is "
            f"{say.chance(fair.probability)}, from 50% before any rolls. That does not prove it "
            f"fair. The model puts any bias under {say.at_most(die.bias.high)}; with few rolls "
            "that is mostly its prior, and `diceforensics analyse` gives a limit that needs none."
        ]
    if shape.lone_face and shape.cause == "both":
        return [
            f"After {rolls}, {_furthest_face(die)}. Weight and shape could do that only if both "
            "flaws happened to favour or hinder the same face.",
            size,
            _not_cheating(die.bias),
        ]
    return [
        *_flaws(shape),
        f"After {rolls}, if the cause is physical, the chance of an off-centre weight is "
        f"{say.chance(shape.mass_probability)}, and of unequal axes "
        f"{say.chance(shape.axes_probability)}.",
        size,
        _not_cheating(die.bias),
    ]


def _flaws(shape: Shape) -> list[str]:
    """Only what an interval shows, the largest of each kind first."""
    traded = sorted(
        shape.axes, key=lambda a: -max(1 + a.trade.estimate, 1 / (1 + a.trade.estimate))
    )
    trades = [_trade(a) for a in traded if a.trade.low * a.trade.high > 0]
    moved = max(shape.axes, key=lambda axis: abs(axis.together.estimate))
    stretch = [_together(moved)] if moved.together.low * moved.together.high > 0 else []
    return trades * (shape.cause != "axes") + stretch * (shape.cause != "mass")


def _trade(axis: Axis) -> str:
    (heavy, light), by = axis.faces, axis.trade
    if by.estimate < 0:
        heavy, light = light, heavy
        by = Estimate(*(1 / (1 + ratio) - 1 for ratio in (by.estimate, by.high, by.low)))
    return (
        f"The {light} comes up {sized(by)} more often than the {heavy}, "
        f"as if the {heavy} side were heavier."
    )


def _together(axis: Axis) -> str:
    by, often, length = axis.together, "more", "shorter"
    if by.estimate < 0:
        by, often, length = Estimate(-by.estimate, -by.high, -by.low), "less", "longer"
    return (
        f"The {axis.faces[0]} and {axis.faces[1]} both come up {sized(by)} {often} often than a "
        f"typical face, as if the die were {length} between them."
    )


def _shape_cautions(shape: Shape) -> list[str]:
    cautions = []
    if shape.lone_face:
        cautions.append(
            f"One face alone being off, the {shape.lone_face}, would also explain the counts. "
            "A worn face or a habit in recording can do that."
        )
    if shape.cause == "both":
        cautions.append(
            "The two flaws together can mimic any slight bias, so another cause is not ruled out."
        )
    if shape.cause != "not-shown":
        cautions.append(
            "This takes opposite faces to add up to 7. Rolls can only suggest a cause: callipers "
            "or a float in salt water would test it."
        )
    return cautions
