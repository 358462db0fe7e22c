"""How a model weighs the ontology against its engine. Training learns this, and the model folder keeps it."""

from msgspec import Struct


class Calibration(Struct, frozen=True):
    """Weights of a logistic regression for "this opinion is right". The defaults serve until some are learned."""

    presence: float = 0.5
    polarity: float = 0.5
    ontology_agrees: float = 0.0
    ontology_disagrees: float = 0.0
    bias: float = 0.0


class Policy(Struct, frozen=True, kw_only=True):
    """The defaults are Schouten and Frasincar's Ont+BoW: the ontology decides unless it is silent or torn."""

    least_support: float = 0.0
    """The ontology overrules the engine only for a polarity to which that gives at least this probability."""
    torn_gives_both: bool = False
    """Where the ontology finds praise and complaint, report both instead of asking the engine."""
    parse: bool = True
    """Whether the ontology's rules may ask for a dependency parse."""
    calibration: Calibration = Calibration()
