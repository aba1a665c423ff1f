"""The list of pages, their tabs and their panels. A panel is built when it is first shown."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any


@dataclass(frozen=True)
class Place:
    """Where a panel is found. Panels with the same page and tab are its views, between which the user switches."""

    key: str  # for `session.go`, and for its settings in a project, so it never changes
    page: str
    tab: str
    panel: str  # "package.module:Class" within wvexplorer.gui.panels
    view: str = ""

    def load(self) -> Any:
        """The panel's class."""
        module, _, name = self.panel.partition(":")
        return getattr(import_module(f"wvexplorer.gui.panels.{module}"), name)


GROUPS = {
    "Prepare": ("Corpus", "Train", "Word lists"),
    "Explore": ("Neighbours", "Analogies", "Map", "Clusters", "Matrices", "Concordance"),
    "Study": ("Compare", "Senses", "Bias", "Evaluate", "Report"),
    "Learn": ("How it works",),
}
_PLACES = (
    Place("corpus", "Corpus", "Words", "corpus.words:WordsPanel"),
    Place("documents", "Corpus", "Documents", "corpus.documents:DocumentsPanel"),
    Place("tokenising", "Corpus", "Tokenising", "corpus.tokenising:TokenisingPanel"),
    Place("import_account", "Corpus", "Import", "corpus.account:AccountPanel"),
    Place("train", "Train", "Train", "train.train:TrainPanel"),
    Place("lists", "Word lists", "Word lists", "word_lists.lists:ListPanel"),
    Place("neighbours", "Neighbours", "Neighbours", "neighbours.nearest:NeighbourPanel", "Nearest words"),
    Place("stability", "Neighbours", "Neighbours", "neighbours.stability:StabilityPanel", "Stability"),
    Place("similarity", "Neighbours", "Why close?", "neighbours.similarity:SimilarityPanel"),
    Place("compare_neighbours", "Neighbours", "Models side by side", "neighbours.compare:ComparePanel", "One word"),
    Place("model_change", "Neighbours", "Models side by side", "neighbours.models:ModelsPanel", "All words"),
    Place("analogies", "Analogies", "Analogies", "analogies.analogies:AnalogyPanel"),
    Place("map", "Map", "Map", "map.map:MapPanel"),
    Place("clusters", "Clusters", "Tree", "clusters.tree:TreePanel"),
    Place("kmeans", "Clusters", "K-means", "clusters.kmeans:KMeansPanel"),
    Place("matrices", "Matrices", "Matrix", "matrices.table:MatrixPanel"),
    Place("matrix_documents", "Matrices", "Find documents", "matrices.documents:DocumentsPanel", "Like this one"),
    Place("matrix_search", "Matrices", "Find documents", "matrices.documents:SearchPanel", "Search"),
    Place("concordance", "Concordance", "Lines", "concordance.lines:LinesPanel", "In context"),
    Place("dispersion", "Concordance", "Lines", "concordance.dispersion:DispersionPanel", "Dispersion"),
    Place("frequency", "Concordance", "Lines", "concordance.frequency:FrequencyPanel", "By year or document"),
    Place("collocates", "Concordance", "Collocates", "concordance.collocates:CollocatesPanel", "Nearby"),
    Place("sketch", "Concordance", "Collocates", "concordance.sketch:SketchPanel", "Word sketch"),
    Place(
        "sketch_difference",
        "Concordance",
        "Collocates",
        "concordance.sketch:SketchDifferencePanel",
        "Sketch difference",
    ),
    Place("keywords", "Compare", "Keywords", "compare.keywords:KeywordsPanel", "List"),
    Place("themes", "Compare", "Keywords", "compare.keywords:ThemesPanel", "Themes"),
    Place("field", "Compare", "Word or field", "compare.field:FieldFrequencyPanel", "Frequency"),
    Place("field_collocates", "Compare", "Word or field", "compare.field:CollocateContrastPanel", "Collocates"),
    Place("meaning", "Compare", "Word or field", "compare.meaning:MeaningPanel", "Meaning"),
    Place("word_change", "Compare", "Word or field", "compare.word:WordChangePanel", "Neighbours"),
    Place("change", "Compare", "Rank words", "compare.ranking:RankingPanel", "All words"),
    Place("change_in_context", "Compare", "Rank words", "compare.in_context:InContextPanel", "In context"),
    Place("trends", "Compare", "When", "compare.when:WhenPanel"),
    Place("senses", "Senses", "Senses", "senses.senses:SensesPanel", "Map and lines"),
    Place("teach_senses", "Senses", "Senses", "senses.teach:TeachPanel", "Teach by example"),
    Place("sense_lines", "Senses", "Senses", "senses.every_use:EveryUsePanel", "Every use"),
    Place("sense_shares", "Senses", "By period or group", "senses.shares:SharesPanel"),
    Place("bias_axis", "Bias", "How words lean", "bias.axis:AxisPanel", "On an axis"),
    Place("connotation", "Bias", "How words lean", "bias.connotation:ConnotationPanel", "Connotation"),
    Place("weat", "Bias", "Association test", "bias.weat:WeatPanel"),
    Place("bias_by_period", "Bias", "By period", "bias.over_time:OverTimePanel"),
    Place("debias", "Bias", "Debias", "bias.debias:DebiasPanel"),
    Place("evaluate", "Evaluate", "Scores", "evaluate.scores:ScoresPanel", "Word vectors"),
    Place("encoders", "Evaluate", "Scores", "evaluate.encoders:EncodersPanel", "Encoders"),
    Place("classify", "Evaluate", "Classification", "evaluate.classify:ClassifyPanel"),
    Place("report", "Report", "Report", "report.report:ReportPanel"),
    Place("inside", "How it works", "A training step", "learn.inside:InsidePanel"),
    Place("matrix_axes", "How it works", "Two axes", "learn.axes:AxesPanel"),
    Place("matrix_ratios", "How it works", "Probability ratios", "learn.ratios:RatiosPanel"),
    Place("matrix_topics", "How it works", "Topics", "learn.topics:TopicsPanel"),
    Place("two_sentences", "How it works", "Two sentences", "learn.sentences:SentencesPanel"),
)
PLACES = {place.key: place for place in _PLACES}
PAGES = {page: list(dict.fromkeys(p.tab for p in _PLACES if p.page == page)) for g in GROUPS.values() for page in g}


def views_of(page: str, tab: str) -> list[Place]:
    return [place for place in _PLACES if (place.page, place.tab) == (page, tab)]
