"""XGBoost's and LightGBM's models, and what their files say of the rows they were trained on.

A booster keeps no distribution of its inputs. But it keeps the levels of each category, and each
split keeps its cover: the weight of the training rows on each side. That sets a floor under their
share beyond the split. Cover weighs rows unequally, so only a gross departure is taken for one.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from gam_audit.components.grid import Floats
from gam_audit.components.model import Stray
from gam_audit.data.cells import text_of

# The first trees weigh all rows most nearly alike.
_TREES = 100
# An input has strayed if this share of a tree's cover lay on one side of a split, and a twentieth
# as many of the rows do now.
_COVERED, _DESERTED = 0.4, 20
# It is off the model's scale if this share of its values lie beyond all of so many splits.
_NEARLY_ALL, _FEWEST_SPLITS = 0.9, 5
_ROWS_TRIED = 2000
_UNLEVELLED = (
    "The model does not record its categories' levels, as XGBoost does from version 3.1. Its "
    "predictions are right only if the table has all the levels of its training, in that order."
)
_NODE = ("split_indices", "split_conditions", "left_children", "right_children", "split_type")


@dataclass(frozen=True, slots=True, eq=False)
class Booster:
    """`levels` are those of each categorical input, by its place, where the file records them.

    `splits` has a line for each numeric split: the input's `place`, the value `at` which it cuts,
    and the shares of its tree's cover `below` and `above`.
    """

    title: str
    ask: Callable[[pd.DataFrame], Any]
    names: tuple[str, ...]
    width: int
    levels: Mapping[int, Sequence[Any]]
    splits: pd.DataFrame
    warnings: tuple[str, ...] = ()

    def coded(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Categories as in training. A level that it never saw becomes missing."""
        frame = frame.astype({name: "category" for name in frame if frame[name].dtype.kind == "O"})
        for place, levels in self.levels.items():
            values = frame.iloc[:, place].astype("category").cat
            known = {key: i for spell in (text_of, str) for i, key in enumerate(map(spell, levels))}
            own = [known.get(str(one), known.get(text_of(one), -1)) for one in values.categories]
            codes = np.array([*own, -1])[values.codes]
            frame.isetitem(place, pd.Categorical.from_codes(codes, pd.Index(levels)))
        return frame

    def strays(
        self, frame: pd.DataFrame, names: Sequence[str], score: Callable[[pd.DataFrame], Floats]
    ) -> Iterator[Stray]:
        """The move is that of the `score`, if an input took values from among its splits."""
        some = frame.iloc[:: 1 + len(frame) // _ROWS_TRIED]
        for place in self.splits["place"].unique().tolist():
            if frame.dtypes.iloc[place].kind not in "fiub":
                continue  # LightGBM splits an ordered category as a number
            splits = self.splits[self.splits["place"] == place]
            values, at = np.sort(frame.iloc[:, place].dropna().to_numpy(float)), splits["at"]
            # A tie may go either way, and so may the blanks, which have their part of the cover.
            above = len(values) - np.searchsorted(values, at, side="left")
            share = np.append(np.searchsorted(values, at, side="right"), above) / len(frame)
            cover = np.append(splits["below"], splits["above"]) - (1 - len(values) / len(frame))
            deserted = share < cover / _DESERTED
            worst = int((cover * deserted).argmax())
            if not (len(values) and cover[worst] >= _COVERED and deserted[worst]):
                continue
            higher = worst < len(at)
            beyond = values > at.max() if higher else values < at.min()
            tried = some.copy()
            tried.isetitem(place, np.resize(at.to_numpy(), len(some)))
            moves = score(some) - score(tried)
            yield Stray(
                names[place],
                higher,
                float(at.iloc[worst % len(at)]),
                float(share[worst]),
                float(cover[worst]),
                float(np.copysign(np.abs(moves).mean(), moves.mean())),
                bool(beyond.mean() >= _NEARLY_ALL and at.nunique() >= _FEWEST_SPLITS),
            )


def xgboost(booster: Any) -> Booster:
    matrix, names = import_module("xgboost").DMatrix, tuple(booster.feature_names or ())
    best = int(booster.attr("best_iteration") or -1)
    learner = json.loads(booster.save_raw("json"))["learner"]
    model = learner["gradient_booster"].get("model", {})
    if learner["objective"]["name"] == "multi:softmax":
        booster = booster.copy()
        booster.set_param("objective", "multi:softprob")

    def ask(frame: pd.DataFrame) -> Any:
        rows = matrix(frame, enable_categorical=True)
        return booster.predict(rows, validate_features=bool(names), iteration_range=(0, best + 1))

    def levels(coded: dict[str, list[int]]) -> list[Any]:
        """Numbers, or texts laid end to end. XGBoost garbles those that are not ASCII."""
        if "offsets" not in coded:
            return coded["values"]
        text = "".join(chr(byte % 256) for byte in coded["values"])
        return [text[start:end] for start, end in pairwise(coded["offsets"]) if text.isascii()]

    splits = [
        (place, at, cover[left] / cover[0], cover[right] / cover[0])
        for tree in model.get("trees", ())[:_TREES]
        if (cover := tree.get("sum_hessian"))
        for place, at, left, right, categorical in zip(*map(tree.get, _NODE), strict=False)
        if left > 0 and not categorical
    ]
    coded = model.get("cats", {}).get("enc", ())
    known = {place: own for place, own in enumerate(map(levels, coded)) if own}
    warnings = (_UNLEVELLED,) * ("c" in (booster.feature_types or ()) and not coded)
    width = booster.num_features()
    return Booster("XGBoost model", ask, names, width, known, _table(splits), warnings)


def lightgbm(booster: Any) -> Booster:
    dump, names = booster.dump_model(_TREES), tuple(booster.feature_name())

    def walk(node: dict[str, Any], rows: int) -> Iterator[tuple[int, float, float, float]]:
        sides = [node[side] for side in ("left_child", "right_child") if side in node]
        if node.get("decision_type") == "<=":
            below, above = (one.get("internal_count", one.get("leaf_count")) for one in sides)
            yield node["split_feature"], node["threshold"], below / rows, above / rows
        for side in sides:
            yield from walk(side, rows)

    roots = [tree["tree_structure"] for tree in dump["tree_info"]]
    splits = [one for root in roots for one in walk(root, root.get("internal_count", 1))]
    # Its lists of levels name no input, so they can be placed only if each has a categorical one.
    places = [i for i, n in enumerate(names) if dump["feature_infos"].get(n, {}).get("values")]
    lists = booster.pandas_categorical or []
    known = dict(zip(places, lists, strict=True)) if len(places) == len(lists) else {}
    return Booster("LightGBM model", booster.predict, names, len(names), known, _table(splits))


def _table(splits: Sequence[tuple[int, float, float, float]]) -> pd.DataFrame:
    return pd.DataFrame(splits, columns=["place", "at", "below", "above"])
