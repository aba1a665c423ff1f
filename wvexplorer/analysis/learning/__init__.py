"""How a model learns."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = (
    Question("step", "follow one step of skip-gram", "learning.step:training_step", "results.inside:draw_step"),
    Question(
        "noise", "show the chances of noise words", "learning.weights:noise_distribution", "results.inside:draw_noise"
    ),
    Question("weighting", "show GloVe’s weights", "learning.weights:glove_weights", "results.inside:draw_weights"),
)
