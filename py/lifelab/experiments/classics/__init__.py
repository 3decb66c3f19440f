"""Published results, each as a study to repeat and a way to compare with what was published.

The quick version of each gives a result within seconds on a phone; the full one is for the docs.
"""

from lifelab.experiments.classics.of_life import OF_LIFE
from lifelab.experiments.classics.of_models import OF_MODELS

CLASSICS = OF_LIFE | OF_MODELS
