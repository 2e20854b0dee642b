"""The post's five figures, drawn from our runs."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from statistics import mean

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from wordfreq import get_frequency_dict

from syllabify_lsp.models.predict import Predictor
from trainer.replications.classifier import ABLATION, PRESETS, Run, load_run, variations
from trainer.words.sources import counts

Guesses = Mapping[str, Mapping[str, int]]  # each model's count for each word
Runs = Mapping[tuple[str, int], Run]  # by what was varied, and its value

_LABELS = {"layers": "Layers", "width": "Width", "heads": "Heads", "feed_forward": "Feed-forward"}
_MOST_SYLLABLES = 7  # the few longer words are shown with these
_LENGTHS = range(3, 15)  # likewise for shorter and longer spellings


def draw_all(epochs: float, ablation_epochs: float, folder: Path) -> None:
    preset = load_run(PRESETS["post"], epochs)
    runs = {varied: load_run(shape, ablation_epochs) for varied, shape in variations().items()}
    true = counts("held-out")
    shipped = {word: n[0] for word, n in zip(true, Predictor().counts(list(true)), strict=True)}
    guesses = {
        f"The post's model, {epochs:g} epochs": preset.guesses,
        "The shipped networks": shipped,
    }
    drawn = {
        "ablation": ablation(runs, ablation_epochs),
        "parameters": parameters(runs, ablation_epochs),
        "confusion": confusion(guesses, true),
        "distribution": distribution(counts("train", "development", "held-out")),
        "word-length": by_length(guesses, true),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, figure in drawn.items():
        figure.savefig(folder / f"{name}.png", dpi=110)


def _figure(title: str, width: float = 7, height: float = 3.8) -> Figure:
    figure = Figure((width, height), layout="constrained")
    figure.suptitle(title)
    return figure


def _label_accuracy(axes: Axes, against: str) -> None:
    axes.set_xlabel(against)
    axes.yaxis.set_major_formatter(PercentFormatter(1, 1))
    axes.grid(alpha=0.3)


def ablation(runs: Runs, epochs: float) -> Figure:
    figure = _figure(f"Held-out accuracy by shape (epochs a run: {epochs:g})", 10, 3)
    panels = figure.subplots(1, len(ABLATION), sharey=True)
    for colour, (axes, (name, values)) in enumerate(zip(panels, ABLATION.items(), strict=True)):
        accuracies = [runs[name, value].accuracy for value in values]
        axes.plot(list(map(str, values)), accuracies, "o-", color=f"C{colour}")
        _label_accuracy(axes, _LABELS[name])
    return figure


def parameters(runs: Runs, epochs: float) -> Figure:
    figure = _figure(f"Held-out accuracy by size (epochs a run: {epochs:g})")
    axes = figure.subplots()
    for (name, values), marker in zip(ABLATION.items(), "osx^", strict=True):
        label = f"{_LABELS[name]}, {values[0]} to {values[-1]}"
        sizes = [runs[name, value].parameters / 1e6 for value in values]
        axes.plot(
            sizes, [runs[name, value].accuracy for value in values], marker + ":", label=label
        )
    _label_accuracy(axes, "Millions of parameters")
    axes.legend()
    return figure


def confusion(guesses: Guesses, true: Mapping[str, int]) -> Figure:
    figure = _figure("Held-out words by count, shaded by share of the row", 10, 4.6)
    labels = [*map(str, range(1, _MOST_SYLLABLES)), f"{_MOST_SYLLABLES}+"]
    panels = figure.subplots(1, len(guesses))
    for axes, (name, guessed) in zip(panels, guesses.items(), strict=True):
        cells = np.zeros((_MOST_SYLLABLES, _MOST_SYLLABLES), int)
        for word, count in true.items():
            cells[tuple(np.clip([count, guessed[word]], 1, _MOST_SYLLABLES) - 1)] += 1
        shares = cells / cells.sum(1, keepdims=True)
        axes.imshow(shares**0.5, cmap="Blues", vmin=0, vmax=1)  # the root lets rare errors show
        for row, column in np.argwhere(cells):
            colour = "white" if shares[row, column] > 0.4 else "black"
            axes.text(column, row, cells[row, column], ha="center", va="center", color=colour)
        axes.set_xticks(range(_MOST_SYLLABLES), labels)
        axes.set_yticks(range(_MOST_SYLLABLES), labels)
        axes.set(title=name, xlabel="Guessed", ylabel="CMUdict")
    return figure


def distribution(listed: Mapping[str, int]) -> Figure:
    figure = _figure("Syllables in CMUdict's words")
    axes = figure.subplots()
    weightings = {
        "Each word once": dict.fromkeys(listed, 1.0),
        "Weighted by frequency in English": get_frequency_dict("en"),
    }
    places = np.arange(1, _MOST_SYLLABLES + 1)
    for offset, (name, weights) in zip((-0.2, 0.2), weightings.items(), strict=True):
        totals = np.zeros(_MOST_SYLLABLES + 1)
        for word, count in listed.items():
            totals[min(count, _MOST_SYLLABLES)] += weights.get(word, 0)
        shares = totals[1:] / totals.sum()
        bars = axes.bar(places + offset, shares, 0.4, label=name)
        axes.bar_label(bars, fmt="{:.1%}", fontsize=7)
    axes.set_xlabel(f"Syllables ({_MOST_SYLLABLES} includes more)")
    axes.yaxis.set_major_formatter(PercentFormatter(1, 1))
    axes.legend()
    return figure


def by_length(guesses: Guesses, true: Mapping[str, int]) -> Figure:
    figure = _figure("Held-out accuracy by word length")
    axes = figure.subplots()
    groups = defaultdict(list)
    for word in true:
        groups[min(max(len(word), _LENGTHS[0]), _LENGTHS[-1])].append(word)
    for name, guessed in guesses.items():
        accuracies = [mean(guessed[word] == true[word] for word in groups[n]) for n in _LENGTHS]
        axes.plot(_LENGTHS, accuracies, "o-", label=name)
    signs = {_LENGTHS[0]: "≤", _LENGTHS[-1]: "≥"}
    axes.set_xticks(_LENGTHS, [f"{signs.get(n, '')}{n}\n({len(groups[n])})" for n in _LENGTHS])
    _label_accuracy(axes, "Letters (words)")
    axes.legend()
    return figure
