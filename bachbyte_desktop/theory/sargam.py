"""Sargam: the swaras S R G M P D N, counted in semitones from a movable Sa."""

from functools import cache

LETTERS = "SRGMPDN"
MIDDLE_SA = 60  # where Sa is kept until a piece moves it
SHUDDHA = (0, 2, 4, 5, 7, 9, 11)
# The ten parent scales. Yaman is the raga that Kalyan is known by.
THAATS = {
    "bilawal": SHUDDHA,
    "kalyan": (0, 2, 4, 6, 7, 9, 11),
    "yaman": (0, 2, 4, 6, 7, 9, 11),
    "khamaj": (0, 2, 4, 5, 7, 9, 10),
    "kafi": (0, 2, 3, 5, 7, 9, 10),
    "asavari": (0, 2, 3, 5, 7, 8, 10),
    "bhairavi": (0, 1, 3, 5, 7, 8, 10),
    "bhairav": (0, 1, 4, 5, 7, 8, 11),
    "purvi": (0, 1, 4, 6, 7, 8, 11),
    "marwa": (0, 1, 4, 6, 7, 9, 11),
    "todi": (0, 1, 3, 6, 7, 8, 11),
}
# Of a swara's two forms, the small letter is the lower: komal Re is r, and tivra Ma is M.
SWARAS = "SrRgGmMPdDnN"


def middle_sa(tonic: int) -> int:
    """Return the pitch of the middle octave's Sa, from G3 to F♯4."""
    return MIDDLE_SA + (tonic + 5) % 12 - 5


@cache
def swara_name(pitch: int, sa_pitch: int = MIDDLE_SA) -> str:
    """Return a name such as ".N" in the lower octave, "G" in the middle or "S'" in the upper."""
    octave, semitones = divmod(pitch - sa_pitch, 12)
    return "." * -octave + SWARAS[semitones] + "'" * octave
