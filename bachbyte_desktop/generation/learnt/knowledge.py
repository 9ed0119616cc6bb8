"""A style's material, made ready for use. Each texture is counted when it is first wanted."""

from collections.abc import Sequence

from bachbyte_desktop.generation.learnt.idiom import Idiom
from bachbyte_desktop.generation.learnt.material import CHORDS, LINE, Material
from bachbyte_desktop.generation.learnt.network import Network
from bachbyte_desktop.generation.learnt.predictors import (
    ChainPredictor,
    NetworkPredictor,
    Predictor,
)
from bachbyte_desktop.generation.learnt.seating import Seating, seat, seats_for
from bachbyte_desktop.generation.request import Part
from bachbyte_desktop.generation.settings import Model
from bachbyte_desktop.score.key import Key


class Knowledge:
    def __init__(self, material: Material) -> None:
        self.material = material
        self._idioms: dict[str, Idiom] = {}
        self._networks: dict[str, Network] = {}

    def idiom(self, texture: str) -> Idiom:
        if texture not in self._idioms:
            self._idioms[texture] = Idiom(self.material.phrases_in(texture))
        return self._idioms[texture]

    def predictor(self, seating: Seating, model: Model) -> Predictor:
        if model is not Model.RNN:
            return ChainPredictor(seating.idiom, model.order)
        texture = CHORDS if seating.idiom.chords.shape[1] > 1 else LINE
        if texture not in self._networks:
            network = Network(seating.idiom)
            network.load(self.material.networks[texture])
            self._networks[texture] = network
        return NetworkPredictor(self._networks[texture], seating.tonic)

    def seat_line(self, part: Part, key: Key) -> Seating:
        return seat(self.idiom(LINE), {0: part}, key, self.material.is_sargam)

    def seat_together(self, parts: Sequence[Part], key: Key) -> Seating | None:
        """Seat as many of the parts as the style's chords have voices, if both have several."""
        if len(parts) < 2 or self.material.voice_count < 2:
            return None
        seats = seats_for(parts, self.material.voice_count)
        return seat(self.idiom(CHORDS), seats, key, self.material.is_sargam)
