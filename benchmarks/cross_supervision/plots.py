"""Fig. 3: token F1 against a setting."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import mean

import matplotlib
from matplotlib.figure import Figure

from benchmarks.cross_supervision.scores import Scores, percents

Curves = Mapping[str, Mapping[float, Sequence[Scores]]]  # by system, then the setting's value, then fold


def plot_sensitivity(panels: Mapping[str, Curves], path: Path) -> None:
    """A line joins the means, and a dot is one fold."""
    figure = Figure(figsize=(3.4 * len(panels), 3), layout="constrained")
    row = figure.subplots(1, len(panels), sharey=True, squeeze=False)[0]
    for axes, (setting, curves) in zip(row, panels.items(), strict=True):
        for system, curve in curves.items():
            f1 = {value: percents(runs, "token") for value, runs in curve.items()}
            (line,) = axes.plot(list(f1), list(map(mean, f1.values())), marker="o", label=system)
            dots = zip(*((value, fold) for value, folds in f1.items() for fold in folds), strict=True)
            axes.scatter(*dots, s=9, alpha=0.45, color=line.get_color())
            axes.set(xlabel=setting, xticks=list(f1))
        axes.grid(alpha=0.25)
    row[0].set_ylabel("token F1")
    row[0].legend()
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        figure.savefig(path)
