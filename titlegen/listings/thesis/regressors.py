"""The transition estimator's classic forms. scikit-learn fits them; plain arrays keep and apply them."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

from titlegen.listings.thesis.features import Inputs
from titlegen.listings.thesis.graph import Floats


class Regressor(ABC):
    max_examples: ClassVar[int]  # what it fits in seconds
    arrays: dict[str, NDArray]

    @abstractmethod
    def fit(self, features: Floats, bleu: Floats, seed: int) -> None: ...

    @abstractmethod
    def predict(self, features: Floats) -> Floats: ...

    def predictor(self) -> Callable[[Inputs], Floats]:
        return lambda inputs: self.predict(inputs["features"])

    def save(self, path: Path) -> None:
        save_file({name: np.ascontiguousarray(array) for name, array in self.arrays.items()}, path)

    def load(self, path: Path) -> None:
        self.arrays = load_file(path)


class Linear(Regressor):
    """The weights of the log-linear model (eq. 5.1). Its exponential would change no ranking."""

    max_examples = 100_000

    def fit(self, features: Floats, bleu: Floats, seed: int) -> None:
        from sklearn.linear_model import Ridge

        fitted = Ridge().fit(features, bleu)
        self.arrays = {"weights": fitted.coef_, "intercept": np.array([fitted.intercept_])}

    def predict(self, features: Floats) -> Floats:
        return features @ self.arrays["weights"] + self.arrays["intercept"]


class SupportVectors(Regressor):
    max_examples = 8000

    def fit(self, features: Floats, bleu: Floats, seed: int) -> None:
        from sklearn.svm import SVR

        gamma = 1 / (features.var(axis=0).sum() or 1)
        fitted = SVR(gamma=gamma).fit(features, bleu)
        self.arrays = {
            "support": fitted.support_vectors_,
            "weights": fitted.dual_coef_[0],
            "intercept": fitted.intercept_,
            "gamma": np.array([gamma]),
        }

    def predict(self, features: Floats) -> Floats:
        support = self.arrays["support"]
        distances = (features**2).sum(axis=1)[:, None] - 2 * features @ support.T + (support**2).sum(axis=1)
        return np.exp(-self.arrays["gamma"] * distances) @ self.arrays["weights"] + self.arrays["intercept"]


class RandomForest(Regressor):
    max_examples = 40_000
    LEAF = -1  # scikit-learn's child of a leaf

    def fit(self, features: Floats, bleu: Floats, seed: int) -> None:
        from sklearn.ensemble import RandomForestRegressor

        fitted = RandomForestRegressor(30, min_samples_leaf=5, max_features="sqrt", random_state=seed)
        trees = [each.tree_ for each in fitted.fit(features, bleu).estimators_]
        width = max(tree.node_count for tree in trees)
        self.arrays = {  # [trees, nodes]
            name: np.stack([np.pad(getattr(tree, name).ravel(), (0, width - tree.node_count)) for tree in trees])
            for name in ("children_left", "children_right", "feature", "threshold", "value")
        }

    def predict(self, features: Floats) -> Floats:
        arrays, features = self.arrays, features.astype(np.float32)  # the precision that the splits were made in
        rows, trees = np.indices((len(features), len(arrays["value"])))
        nodes = np.zeros_like(trees)
        while (inner := arrays["children_left"][trees, nodes] != self.LEAF).any():
            place = trees[inner], nodes[inner]
            left = features[rows[inner], arrays["feature"][place]] <= arrays["threshold"][place]
            nodes[inner] = np.where(left, arrays["children_left"][place], arrays["children_right"][place])
        return arrays["value"][trees, nodes].mean(axis=1)


REGRESSORS: dict[str, type[Regressor]] = {"linear": Linear, "svm": SupportVectors, "forest": RandomForest}
