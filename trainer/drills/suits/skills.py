"""The idea behind each motif."""

from trainer.bridge.suits.motifs import Motif

IDEAS = {
    Motif.FINESSE_OR_DROP: "Finesse or drop: compare the layouts in which the missing honour falls with "
    "those in which it is guarded and on the right side.",
    Motif.LEADING_TOWARDS: "Leading towards honours: make a defender play before you commit yours, so that "
    "his high cards catch only small ones.",
    Motif.DOUBLE_FINESSE: "Double finesse: with two cards to catch, finesse against both and keep the "
    "higher tenace for later.",
    Motif.SAFETY_PLAY: "Safety play: give up the best chance of an extra trick to guard against the "
    "layouts that would cost one you need.",
    Motif.DEEP_FINESSE: "Deep finesse: a low card that forces out a high honour promotes the rest, even "
    "when it loses the trick.",
    Motif.DUCKING: "Ducking: lose early, with small cards, a trick that you must lose anyway. A short "
    "honour may fall, and you see more before you commit yours.",
    Motif.RESTRICTED_CHOICE: "Restricted choice: a defender with two equal honours might have played "
    "either, so when one falls he is less likely to hold the other.",
}
