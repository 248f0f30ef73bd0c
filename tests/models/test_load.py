import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

from gam_audit import pipeline
from gam_audit.data import read
from gam_audit.errors import InputError
from gam_audit.models.load import load
from gam_audit.settings import Settings


def test_a_table_and_its_dictionary_are_read_once_for_all_models(tmp_path, monkeypatch):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(200, 2)), columns=["age", "urea"])
    model = LogisticRegression().fit(frame, died := rng.random(200) < 0.4)
    frame.assign(died=died).to_csv(tmp_path / "rows.csv", index=False)
    (tmp_path / "words.csv").write_text("column,unit\nage,years\n")
    opened, reader = [], read._read
    monkeypatch.setattr(
        read, "_read", lambda path, *more: opened.append(path.name) or reader(path, *more)
    )
    files = {"data": tmp_path / "rows.csv", "dictionary": tmp_path / "words.csv"}
    record = pipeline.examine(Settings(target="died", models=("markov",), **files), model=model)
    assert len(record.models) == 2
    assert opened == ["rows.csv", "words.csv"]


def test_a_model_that_cannot_be_opened_is_refused_before_the_table_is_read(tmp_path):
    with pytest.raises(InputError, match=r"no file .*absent\.pkl"):
        load(tmp_path / "absent.pkl", tmp_path / "absent.csv", Settings(target="died"))
