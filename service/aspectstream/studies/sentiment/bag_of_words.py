"""The study's classifier: an RBF SVM over the whole review's words, the aspect and the sentence's sentiment score."""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GroupKFold, cross_val_score
from sklearn.svm import SVC

from aspectstream.engines.classic.linear import Features
from aspectstream.engines.classic.passage import sentiment_score
from aspectstream.engines.engine import Proposal
from aspectstream.studies.corpora import Reviews, Split
from aspectstream.studies.sentiment.methods import Answer, Reader, opinions_of, silent
from aspectstream.text.lexicon import read_words
from aspectstream.text.valence import sentiment_terms, valences

_SCORE_WEIGHTS = (1, 3, 10)
_GAMMAS = (1e-4, 1e-3, 1e-2)
_COSTS = (1, 10, 100)


class BagOfWords(NamedTuple):
    score_weight: float
    """The size of the sentiment score and of the ontology's verdict, beside a word's 1."""
    gamma: float
    cost: float

    @classmethod
    def tuned(cls, reviews: Reviews) -> "BagOfWords":
        """The best of a grid, by five folds of the training reviews."""
        polarities = [label.polarity for _, label in opinions_of(reviews)]
        groups = [number for number, review in enumerate(reviews) for _ in opinions_of([review])]
        accuracies = {}
        for weight, gamma in product(_SCORE_WEIGHTS, _GAMMAS):
            kernel = rbf_kernel(DictVectorizer().fit_transform(_features(reviews, weight, silent)), gamma=gamma)
            for cost in _COSTS:
                folds = cross_val_score(_svm(cost), kernel, polarities, groups=groups, cv=GroupKFold())
                accuracies[cls(weight, gamma, cost)] = np.mean(folds)
        return max(accuracies, key=accuracies.__getitem__)

    def answers(self, split: Split, read: Reader = silent) -> list[Proposal]:
        """On the test side: BoW, or with an ontology's verdict as a feature, BoW+Ont."""
        vectorizer = DictVectorizer()
        training = vectorizer.fit_transform(_features(split.training, self.score_weight, read))
        test = vectorizer.transform(_features(split.test, self.score_weight, read))
        polarities = [label.polarity for _, label in opinions_of(split.training)]
        svm = _svm(self.cost).fit(rbf_kernel(training, gamma=self.gamma), polarities)
        predicted = svm.predict(rbf_kernel(test, training, gamma=self.gamma)).tolist()
        return [
            Answer(label.aspect, [each]) for (_, label), each in zip(opinions_of(split.test), predicted, strict=True)
        ]


def _svm(cost: float) -> SVC:
    return SVC(C=cost, kernel="precomputed")


def _features(reviews: Reviews, score_weight: float, read: Reader) -> list[Features]:
    rows = []
    for review in reviews:
        words = {lemma: 1.0 for sentence in review.sentences for lemma in _read(sentence.text)[0]}
        for text, label in opinions_of([review]):
            found = read(text, label.aspect).polarities
            verdict = {f"<{polarity}>": score_weight for polarity in found if len(found) == 1}
            rows.append(words | verdict | {f"<{label.aspect}>": 1, "<score>": score_weight * _read(text)[1]})
    return rows


@cache
def _read(text: str) -> tuple[list[str], float]:
    """A sentence's lemmas, and the product's sentiment score, which stands in for CoreNLP's."""
    words = read_words(text)
    return [word.lemma for word in words], sentiment_score(sum(valences(sentiment_terms(words))))
