import numpy as np
import pytest
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import Ridge
from sklearn.svm import SVR

from titlegen.listings.thesis.regressors import REGRESSORS


@pytest.mark.parametrize(("name", "kind"), [("linear", Ridge), ("svm", SVR), ("forest", RandomForestRegressor)])
def test_saved_arrays_predict_as_scikit_learn_does(name, kind, tmp_path, monkeypatch):
    fitted, fit = [], kind.fit
    monkeypatch.setattr(kind, "fit", lambda self, *data: fitted.append(self) or fit(self, *data))
    features, unseen = np.random.default_rng(0).normal(size=(2, 200, 7))
    trained, loaded = REGRESSORS[name](), REGRESSORS[name]()
    trained.fit(features, np.sin(features[:, 0]) * features[:, 1], seed=1)
    trained.save(tmp_path / "arrays")
    loaded.load(tmp_path / "arrays")
    assert loaded.predict(unseen) == pytest.approx(fitted[0].predict(unseen))
