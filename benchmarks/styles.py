"""Learning a style of 10,000 notes, how well it is learnt, and the next-note view's speed."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from bachbyte_desktop.editor.generate_form import GenerateForm
from bachbyte_desktop.editor.style_sources import sources_from
from bachbyte_desktop.formats.chorales import corpus_folder
from bachbyte_desktop.formats.files import read_file
from bachbyte_desktop.generation.learnt.idiom import Idiom, Stress
from bachbyte_desktop.generation.learnt.learning import Trainer, learnt
from bachbyte_desktop.generation.learnt.material import LINE, Material, Source
from bachbyte_desktop.generation.learnt.network import Network
from bachbyte_desktop.generation.learnt.predictors import (
    ChainPredictor,
    NetworkPredictor,
    Predictor,
)
from bachbyte_desktop.generation.learnt.saving import save_style
from bachbyte_desktop.generation.learnt.yaman import yaman_phrases
from bachbyte_desktop.generation.settings import Model
from bachbyte_desktop.ui.generate.panel import GeneratePanel
from bachbyte_desktop.ui.model_panel.panel import ModelPanel
from benchmarks.figures import Figure, median_ms, public_files
from benchmarks.sitting import Sitting, sit_down

NOTES = 10_000
_CURSOR_MOVES = 24


def run() -> Iterator[Figure]:
    with sit_down(1440, 860) as sitting:
        chorales = sorted(corpus_folder().glob("bwv[23][0-9][0-9].mxl"))
        for name, voices in (("single lines", 1), ("four voices", 4)):
            material = _ten_thousand_notes(name, chorales, voices)
            ms = median_ms(lambda material=material: _count(material))
            yield Figure(f"Chains ready, 10,000 notes in {name}", ms / 1000, "s", at_most=0.2)
            started = time.perf_counter()
            save_style(learnt(material))
            seconds = time.perf_counter() - started
            yield Figure(f"RNN trained, 10,000 notes in {name}", seconds, "s", at_most=20)
        yield from _following_the_cursor(sitting, chorales[-1])
    yield from _held_out("Yaman", yaman_phrases(), must_beat_order_1=True)
    sources, _ = sources_from([public_files("files", "melodies")])
    yield from _held_out("17 folk tunes and hymns", Material("", tuple(sources)))


def held_out_nats(material: Material, folds: int) -> dict[Model, float]:
    """Return each model's mean surprise at phrases that it did not learn from.

    A repeated phrase counts once. The network is told no more than the chains: not the rhythm.
    """
    phrases = list({each.chords.tobytes(): each for each in material.phrases_in(LINE)}.values())
    whole = Idiom(phrases)  # only its alphabet is shared, so that every note has a chance
    surprises: dict[Model, list[float]] = {model: [] for model in Model}
    for fold in range(folds):
        known = Idiom([each for at, each in enumerate(phrases) if at % folds != fold], whole.chords)
        trainer, network = Trainer(known), Network(known)
        with threadpool_limits(1):
            list(trainer.run())
        network.load(trainer.weights())
        for phrase, walk in list(zip(phrases, whole.walks, strict=True))[fold::folds]:
            for model in Model:
                predictor: Predictor = NetworkPredictor(network, phrase.tonic)
                predictor = ChainPredictor(known, model.order) if model.order else predictor
                for symbol in walk.tolist():
                    surprises[model].append(-np.log(predictor.chances(Stress.UNKNOWN)[symbol]))
                    predictor.hear(symbol)
    return {model: float(np.mean(each)) for model, each in surprises.items()}


def _held_out(name: str, material: Material, must_beat_order_1: bool = False) -> Iterator[Figure]:
    nats = held_out_nats(material, folds=5)
    for model in Model:
        limit = round(nats[Model.MARKOV1], 3) if must_beat_order_1 and model is Model.RNN else None
        yield Figure(f"Held-out surprise, {name}, {model}", nats[model], "nats", at_most=limit)


def _ten_thousand_notes(name: str, files: Sequence[Path], voices: int) -> Material:
    phrases, note_count = [], 0
    for file in [*files, *public_files("files", "melodies").iterdir()]:
        for phrase in sources_from([file]).sources[0].phrases:
            if phrase.voice_count >= voices:
                phrases.append(phrase.thinned(voices))
                note_count += phrases[-1].note_count
            if note_count >= NOTES:
                return Material(name, (Source(name, tuple(phrases)),))
    raise AssertionError(f"only {note_count} notes were found")


def _count(material: Material) -> None:
    """Do all the counting that a chain's first note waits for."""
    for texture in material.textures:
        idiom = Idiom(material.phrases_in(texture))
        assert idiom.counts.total(3) and idiom.rhythms
        assert idiom.tune_moves.any() and idiom.stress_fits.any() and idiom.tonic_fits.any()


def _following_the_cursor(sitting: Sitting, chorale: Path) -> Iterator[Figure]:
    """Time the real window, from a move of the cursor until the chart and the roll are painted."""
    workspace, score = sitting.workspace, read_file(chorale).score
    workspace.find(GeneratePanel).list_styles()
    workspace.document.load(score)
    workspace.run("view.model")
    form, question = workspace.find(GenerateForm), workspace.find(ModelPanel).inquiry.forecast

    def settle() -> None:
        sitting.wait(lambda: question.is_settled)

    for style in ("bach", "yaman", "four voices"):
        for model in (Model.MARKOV3, Model.RNN):
            form.choose("style", style)
            form.choose("model", model)
            settle()
            times = []
            for beat in range(_CURSOR_MOVES):
                started = time.perf_counter()
                workspace.document.move_cursor((16 + beat) * score.ticks_per_quarter)
                settle()
                assert question.answer and question.answer.tick == workspace.document.cursor_tick
                times.append(1000 * (time.perf_counter() - started))
            name = f"Next-note view follows the cursor, {style}, {model}, 95th percentile"
            yield Figure(name, float(np.quantile(times, 0.95)), "ms", at_most=50)
