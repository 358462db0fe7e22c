"""The analyzers of one process, and which of them reads a review."""

from collections import defaultdict
from collections.abc import Sequence

from aspectstream.analyzer import Analyzer
from aspectstream.errors import InvalidReview, UserError
from aspectstream.events import Analysis, Review
from aspectstream.model_folder import DEFAULT_DOMAIN, ModelFolder, bundled_domains
from aspectstream.settings import AnalyzerSettings


class Domains:
    """A user's models load at once, so that a broken one stops the start. Bundled ones load when first needed."""

    def __init__(self, default: Analyzer, others: Sequence[Analyzer] = (), engine: str | None = None) -> None:
        self.default = default
        self._engine = engine
        self._loaded = {analyzer.domain.casefold(): analyzer for analyzer in (default, *others)}
        self._known = sorted({*self._loaded, *bundled_domains(engine)})

    @classmethod
    def from_settings(cls, settings: AnalyzerSettings) -> "Domains":
        """`--ontology` is laid over the default domain, whose aspects it speaks of."""
        folders: dict[str, ModelFolder] = {}
        for folder in map(ModelFolder.open, settings.model):
            if (other := folders.setdefault(folder.manifest.domain.casefold(), folder)) is not folder:
                raise UserError(f"{other.path} and {folder.path} are both models of {folder.manifest.domain}")
        name = (settings.domain or (next(iter(folders)) if len(folders) == 1 else DEFAULT_DOMAIN)).casefold()
        model = folders.pop(name).path if name in folders else ModelFolder.bundled(name, settings.engine).path
        default = Analyzer.load(model, engine=settings.engine, ontology=settings.ontology)
        return cls(default, [Analyzer(folder) for folder in folders.values()], settings.engine)

    @property
    def loaded(self) -> list[Analyzer]:
        return list(self._loaded.values())

    @property
    def names(self) -> list[str]:
        """Every domain, loaded or not, as its analyses spell it."""
        return [self._loaded[name].domain if name in self._loaded else name for name in self._known]

    def knows(self, domain: str) -> bool:
        return self._find(domain) is not None

    def _find(self, domain: str) -> str | None:
        """In any letter case, and in the singular."""
        name = domain.strip().casefold()
        return next((each for each in (name, f"{name}s") if each in self._known), None)

    def get(self, domain: str | None) -> Analyzer:
        if domain is None:
            return self.default
        if (name := self._find(domain)) is None:
            raise InvalidReview("unknown_domain", f"the review's domain is none of: {', '.join(self._known)}")
        if name not in self._loaded:
            self._loaded[name] = Analyzer.load(name, engine=self._engine)
        return self._loaded[name]

    def analyze_batch(self, reviews: Sequence[Review]) -> list[Analysis | InvalidReview]:
        """For reviews that come from `Intake`."""
        results: dict[int, Analysis | InvalidReview] = {}
        places: dict[Analyzer, list[int]] = defaultdict(list)
        for place, review in enumerate(reviews):
            try:
                places[self.get(review.domain)].append(place)
            except InvalidReview as error:
                results[place] = error
        for analyzer, own in places.items():
            results.update(zip(own, analyzer.analyze_admitted(reviews[place] for place in own), strict=True))
        return [results[place] for place in range(len(reviews))]
