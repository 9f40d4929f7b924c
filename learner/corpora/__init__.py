"""Corpora as researchers have them: plain text, CoNLL-U and CHAT."""

from learner.corpora.reading import read_corpus, read_speech
from learner.corpora.sentence import Sentence

__all__ = ["Sentence", "read_corpus", "read_speech"]
