import json
import pickle
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grammar.errors import BlickError
from grammar.files.access import read_lines
from grammar.text.tokeniser import Tokeniser, read_clitics

ENGLISH = Tokeniser()
MIXED = Tokeniser(["l'-", "qu'-", "-'s", "-n't"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("What's that?", "what 's that ?"),
        ("what 's that ?", "what 's that ?"),
        ("WHAT’S\u00a0that?", "what 's that ?"),
        ("You shouldn't've, I can't.", "you should n't 've , i ca n't ."),
        ("o'clock choo+choo band-aid thank_you", "o'clock choo+choo band-aid thank_you"),
        ("turn -90, then 3.5 at 10:30.", "turn -90 , then 3.5 at 10:30 ."),
        ("the kids' toys, 'cause", "the kids' toys , 'cause"),
        ("she said ‘don’t go’.", "she said ' do n't go ' ."),
        ("it 's the kids' toy", "it 's the kids' toy"),
        ("“well...”", '" well ... "'),
        ("cafe\u0301 ba\u00adby\u200e", "café baby"),
        ("น้ำ\u200bที่นี่ ไหม", "น้ำ ที่นี่ ไหม"),
        ("किताब कहाँ है।", "किताब कहाँ है ।"),
        ("می\u200cروم؟", "می\u200cروم ؟"),
        ("你好，妈妈。", "你好 ， 妈妈 。"),
        ("go\x00", "go"),
        (" \t", ""),
    ],
)
def test_forms(text, expected):
    assert ENGLISH.tokenise(text).forms == tuple(expected.split())


def test_tokens_keep_their_written_form():
    assert [token.written for token in ENGLISH.tokenise("Eve's HAT").tokens] == ["Eve", "'s", "HAT"]


def test_clitics_come_from_a_list(tmp_path):
    path = tmp_path / "clitics.txt"
    path.write_text("# French\nL’-  # the article\n\nqu'-\n", encoding="utf-8")
    french = Tokeniser(read_clitics(path))
    assert french.tokenise("L'eau qu'il a, it's").forms == ("l'", "eau", "qu'", "il", "a", ",", "it's")


def test_a_clitic_needs_a_side(tmp_path):
    path = tmp_path / "clitics.txt"
    path.write_text("-'s\nn't\n")
    with pytest.raises(BlickError, match=r"clitics\.txt:2: put a hyphen"):
        read_clitics(path)


def test_a_tokeniser_can_be_sent_to_a_worker():
    assert pickle.loads(pickle.dumps(MIXED)).tokenise("l'eau").forms == ("l'", "eau")


TRICKY = ["'", "’", "s", "n't", "l", "A", "3", "-", ".", ",", " ", "\u0301", "\u0e49", "น", "İ", "\u200b"]
texts = st.lists(st.sampled_from(TRICKY), max_size=12).map("".join) | st.text(max_size=12)


@settings(max_examples=400)
@given(texts, st.sampled_from([ENGLISH, MIXED]))
def test_tokenising_the_output_changes_nothing(text, tokeniser):
    once = tokeniser.tokenise(text)
    assert tokeniser.tokenise(" ".join(token.written for token in once.tokens)).tokens == once.tokens
    assert tokeniser.tokenise(" ".join(once.forms)).forms == once.forms


@given(st.characters(categories=["Lo", "Ll"]), st.characters(categories=["M"]))
def test_no_word_is_split_at_a_mark(letter, mark):
    word = letter + mark + letter
    assert [token.written for token in ENGLISH.tokenise(word).tokens] == [unicodedata.normalize("NFC", word)]


def test_tokenised_pair_files_are_left_nearly_alone(shared_data):
    for path in shared_data.glob("pairs/*/test.jsonl"):
        utterances = [json.loads(line)["utterance"] for line in read_lines(path)]
        changed = [text for text in utterances if len(ENGLISH.tokenise(text).tokens) != len(text.split())]
        assert len(changed) <= len(utterances) // 100, path
