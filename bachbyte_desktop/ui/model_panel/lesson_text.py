"""The lesson's words. Every number in them is worked out when it is shown."""

from bachbyte_desktop.generation.insight.lesson import (
    CELL_NOTES,
    DRAWS,
    PHRASES,
    LessonChain,
    PlainCell,
)
from bachbyte_desktop.generation.learnt.counts import possible_entries

_SWARAS = 7


def chain_lesson() -> str:
    chain = LessonChain()
    sizes = [f"{possible_entries(_SWARAS, order):,}" for order in (1, 2, 3)]
    return f"""
<p><b>1. Count.</b> Take eight phrases of Yaman: {PHRASES}. Count which note follows which, never
across the end of a phrase. That gives <b>{chain.counts.total(1)} pairs</b>. Divide by the count of
the first note: <b>P(R|N) = {chain.chance("R", after="N")}</b> and
<b>P(S|N) = {chain.chance("S", after="N")}</b>.</p>
<p><b>2. Draw.</b> Lay a note's successors end to end from 0 to 1, in the order first seen, and let
a random number pick one. From G, the draws {", ".join(map(str, DRAWS))} give
<b>{" ".join(chain.walk("G", DRAWS))}</b>. From N, 0.9 gives <b>{chain.walk("N", [0.9])[-1]}</b>,
which has no successor and ends the phrase. At temperature 0 the likeliest always wins, and the
chain loops: {" ".join(chain.walk("G", [0] * 10, temperature=0))}…</p>
<p><b>3. Look further back.</b> A chain of order 2 or 3 counts what follows two or three notes.
Seven swaras allow <b>{sizes[0]}, {sizes[1]} and {sizes[2]}</b> table entries at orders 1, 2 and 3,
so the phrases soon run out: these have {len(chain.counts.contexts(2))} two-note contexts with a
successor, and <b>{len(chain.counts.contexts(3)) or "no"}</b> three-note ones. That is why a useful
chain backs off to a shorter context.</p>
"""


def network_lesson(memory_weight: float) -> str:
    cell, forgetful = PlainCell(memory_weight=memory_weight), PlainCell(memory_weight=0)
    first, second = cell.memories("GM")
    chances = ", ".join(
        f"{note} {chance:.4f}"
        for note, chance in zip(CELL_NOTES, cell.chances(second), strict=True)
    )
    return f"""
<p><b>4. Remember.</b> A recurrent network has no table. It keeps a memory h, and after each note x
sets h = tanh(Wx·x + Wh·h + b). Here Wx = {list(cell.input_weights)} for G, M and D,
Wh = {cell.memory_weight:g} and b = {cell.bias}.</p>
<p>From h = 0, G gives <b>h = {first:.4f}</b>, and then M gives <b>h = {second:.4f}</b>. The output
weights {list(cell.output_weights)} and a softmax turn that into <b>{chances}</b>.</p>
<p>With Wh = 0, G is forgotten and the second h is <b>{forgetful.memories("GM")[1]:.4f}</b>. A
style's own network adds gates, which learn what to keep.</p>
"""
