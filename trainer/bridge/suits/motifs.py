"""The ideas that suit combinations turn on."""

from enum import StrEnum


class Motif(StrEnum):
    """The values are skill keys, stored for ever."""

    FINESSE_OR_DROP = "finesse-or-drop"
    LEADING_TOWARDS = "leading-towards"
    DOUBLE_FINESSE = "double-finesse"
    SAFETY_PLAY = "safety-play"
    DEEP_FINESSE = "deep-finesse"
    DUCKING = "ducking"
    RESTRICTED_CHOICE = "restricted-choice"


class EntryPlay(StrEnum):
    """What a shortage of entries can call for."""

    DUCKING = "ducking"
    UNBLOCKING = "unblocking"
    OVERTAKING = "overtaking"
    RUNNING = "running"
    ONE_ENTRY = "one-entry"
