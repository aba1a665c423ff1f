"""Every analysis that is offered by name. Each topic lists its own, and imports nothing else to do so."""

from importlib import import_module

from wvexplorer.analysis.question import Question

_PACKAGES = {
    "Texts": ("texts", "spelling", "grammar"),
    "Training": ("learning",),
    "Neighbours and analogies": ("neighbours", "analogies", "stability"),
    "Maps and clusters": ("maps", "clusters"),
    "Counts and documents": ("matrices",),
    "Comparing": ("compare", "change", "series"),
    "Bias": ("bias",),
    "Senses": ("senses",),
    "Evaluation and reports": ("evaluation",),
}
TOPICS: dict[str, list[Question]] = {
    heading: [question for name in names for question in import_module(f"wvexplorer.analysis.{name}").QUESTIONS]
    for heading, names in _PACKAGES.items()
}
QUESTIONS = tuple(question for questions in TOPICS.values() for question in questions)

# Public functions that no command has, since only the lines that the window copies need them; and their modules.
STEPS = {
    "classify_set": "evaluation.comparison",
    "included_set": "evaluation.sets",
    "kept_set": "evaluation.kept",
    "neighbour_stability": "stability.stability",
    "resampled_runs": "stability.bootstrap",
    "score_details": "evaluation.details",
    "tag_corpus": "grammar.tagging",
    "tokenising": "texts.contents",
}
