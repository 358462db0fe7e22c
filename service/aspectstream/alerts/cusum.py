"""The formulas of the spike test: a Bernoulli CUSUM (Page 1954) whose baseline is itself uncertain.

A run is the reviews since the score was last zero. Each score is a log-likelihood ratio that depends on the run's
counts alone, so an edit or a deletion only has to correct the counts.
"""

from math import exp, lgamma, log

LEARNING_REVIEWS = 30
ODDS_RATIO = 6
"""The rise that the test looks for. From 10% it leads to 40%, and from 40% to 80%."""
MIN_COMPLAINTS = 3

_PRIOR_REVIEWS = 15
# Below this share a rise is a handful of reviews, however significant.
_MIN_SHARE = 0.01


def baseline(reviews: float, complaints: float, prior: float) -> tuple[float, float]:
    """The usual share, and how many reviews it is worth.

    The prior is worth 15 / (1 + z²) reviews, where z is its distance from the entity's own share in standard errors.
    So it steadies an ordinary entity, and does not make an always-poor one look better than it is.
    """
    reviews = max(reviews, 0)
    complaints = min(max(complaints, 0), reviews)
    prior = _bounded(prior)
    own = (complaints + 0.5) / (reviews + 1)
    prior_reviews = _PRIOR_REVIEWS / (1 + (own - prior) ** 2 * reviews / (prior * (1 - prior)))
    weight = reviews + prior_reviews
    return (complaints + prior_reviews * prior) / weight, weight


def rise_score(reviews: int, complaints: int, usual: float, weight: float) -> float:
    """log P(run | a raised share) - log P(run | usual share ~ Beta(weight · usual, weight · (1 - usual))).

    The second term, a beta-binomial, allows that the baseline was merely underestimated. It would explain
    away a very large rise, were the first term not a mixture that includes very high shares.
    """
    usual = _bounded(usual)
    a, b = weight * usual, weight * (1 - usual)
    unchanged = _log_beta(a + complaints, b + reviews - complaints) - _log_beta(a, b)
    terms = [(chance, _log_likelihood(reviews, complaints, share)) for chance, share in _alternatives(usual)]
    best = max(term for _, term in terms)
    return best + log(sum(chance * exp(term - best) for chance, term in terms)) - unchanged


def largest_step(usual: float) -> float:
    """The most that one complaint adds to `rise_score`."""
    usual = _bounded(usual)
    return log(_alternatives(usual)[-1][1] / usual)


def rise_threshold(budget: float, themes: int, usual: float, baseline_reviews: float) -> float:
    """The score at which a spike fires, for at most one false spike in `budget` reviews over all `themes`.

    False spikes fall as exp(-threshold), which gives the logarithm. The rest is fitted by simulation, to spend the
    budget where it is needed: on shares near 10%, and on a young baseline, which `rise_score` alone distrusts too much.
    """
    share_term = 6 * (usual - 0.1) if usual > 0.1 else 14 * (0.1 - usual)
    youth = LEARNING_REVIEWS / max(baseline_reviews, LEARNING_REVIEWS)
    return log(budget * themes) - 1.65 + share_term - 2.7 * youth


def recovery_score(reviews: int, complaints: int, usual: float, spike_reviews: int, spike_complaints: int) -> float:
    """log P(run | usual share) - log P(run | the spike's share).

    A spike's first reviews are its worst, or it would not have fired, so their share is pulled toward the raised one.
    """
    usual = _bounded(usual)
    raised = _raised(usual)
    spiking = max(raised, (spike_complaints + 20 * raised) / (spike_reviews + 20))
    return _log_likelihood(reviews, complaints, usual) - _log_likelihood(reviews, complaints, spiking)


def recovery_threshold(budget: float) -> float:
    """It grows with the budget, so that a busy entity's spike does not flap."""
    return log(budget) - 2.5


def looks_raised(reviews: int, complaints: int, usual: float) -> bool:
    usual = _bounded(usual)
    return _log_likelihood(reviews, complaints, _raised(usual)) > _log_likelihood(reviews, complaints, usual)


def _alternatives(usual: float) -> tuple[tuple[float, float], ...]:
    """The shares that a rise may lead to, each after its probability."""
    raised = _raised(usual)
    return (0.85, raised), (0.1, (2 * raised + 1) / 3), (0.05, (raised + 2) / 3)


def _raised(usual: float) -> float:
    return ODDS_RATIO * usual / (1 + (ODDS_RATIO - 1) * usual)


def _bounded(share: float) -> float:
    return min(max(share, _MIN_SHARE), 1 - _MIN_SHARE)


def _log_likelihood(reviews: int, complaints: int, share: float) -> float:
    return complaints * log(share) + (reviews - complaints) * log(1 - share)


def _log_beta(a: float, b: float) -> float:
    return lgamma(a) + lgamma(b) - lgamma(a + b)
