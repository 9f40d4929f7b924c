import pytest
import regex

from grammar.errors import BlickError
from grammar.files.access import read_text
from grammar.text.tokeniser import Tokeniser


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("What's that?", "what 's that ?"),
        ("the [/] the dog <is a> [//] was here .", "the dog was here ."),
        ("the (.) [/] the dog .", "the dog ."),
        ("<I want> [/-] you go .", "you go ."),
        ("<a <b> [/] c> [///] [>] d .", "d ."),
        ("dat [: that] one gonna [: going to] [*] fall .", "that one going to fall ."),
        ("&uh &-um &+fr &=laughs &*CHI:mm look .", "look ."),
        ("xxx , yyy ball www , &uh , there , xx .", "ball , there ."),
        ("o:h wo^of@o hao3@s:zho bar$n ˈnoː@u !", "oh woof hao3 bar no !"),
        ("(.) well (1.5) # now #2_5 \x1510_20\x15 go . \x1520_30\x15", "well now go ."),
        ("one\n\ttwo\n  three .", "one two three ."),
        ("(be)cause he 0is goin(g) .", "because he going ."),
        ("ice+cream and Big_Bird's band-aid .", "ice_cream and big_bird 's band-aid ."),
        ('+" she said “go” [=! shouts] +"/. [+ IMP]', "she said go ."),
        ("+< Eve ‡ is it +..?", "eve , is it ?"),
        ("⌊2 set it a⌋2⌈3side ⌉3 °soft° ↫s-s↫stop↗", "set it aside soft stop"),
        ("ΫyawnΫ έξω .", "yawn έξω ."),
        ("yes,take 2.5 .", "yes , take 2.5 ."),
        ("\x02\x01loud\x02\x02 किताब น้ำ .", "loud किताब น้ำ ."),
    ],
)
def test_markup_is_removed(transcript, read, line, expected):
    (sentence,) = read(transcript(f"*MOT:\t{line}"))
    assert sentence.utterance.forms == tuple(expected.split())
    assert Tokeniser().tokenise(sentence.utterance.text) == sentence.utterance


def test_turns_without_a_word_are_dropped(transcript, said):
    assert said(transcript("*MOT:\txxx .\n*MOT:\t0 [=! nods] .\n*MOT:\t&uh +...\n*MOT:\tyes .")) == ["yes ."]


@pytest.mark.parametrize(
    ("speakers", "expected"),
    [
        (None, ["mother", "guest"]),
        (["chi"], ["child"]),
        (["Mother,BRO"], ["mother", "brother"]),
        (["all"], ["child", "mother", "brother", "toy", "guest"]),
    ],
)
def test_speakers(transcript, said, speakers, expected):
    path = transcript("*CHI:\tchild\n*MOT:\tmother\n*BRO:\tbrother\n*TOY:\ttoy\n*GUE: guest")
    assert said(path, speakers=speakers) == expected


def test_the_child_is_known_without_headers(save, said):
    assert said(save("bare.cha", "*CHI:\tball .\n*MOT:\tyes .")) == ["yes ."]


def test_a_misspelt_speaker_is_refused(transcript, read):
    with pytest.raises(BlickError, match="Did you mean Mother"):
        read(transcript("*MOT:\tyes ."), speakers=["Mothre"])


def test_a_transcript_without_adults_says_who_speaks(transcript, read, caplog):
    assert read(transcript("*CHI:\tball .")) == []
    assert "no words from adults" in caplog.text
    assert "CHI" in caplog.text


def test_a_speaker_needs_a_colon(transcript, read):
    with pytest.raises(BlickError, match=r"talk\.cha:5: put a colon"):
        read(transcript("*MOT yes ."))


def test_recordings_come_in_age_order(transcript, read, caplog):
    ages = ["", "10;0.", "2;10.", "2;3.4", "2;03.18", "2", "1;6.", "3;"]
    paths = [transcript("*MOT:\tyes .", f"{number}.cha", age) for number, age in enumerate(ages)]
    months = [sentence.age_in_months for sentence in read(*paths)]
    assert months == pytest.approx([18, 24, 27.1, 27.6, 34, 36, 120, None], abs=0.1)
    assert "0.cha" in caplog.text


@pytest.mark.parametrize(
    "headers", ["@Age of CHI:\t1;6\n", "@Birth of CHI:\t04-DEC-2000\n@Date:\t04-JUN-2002\n"]
)
def test_other_headers_give_the_age(transcript, read, headers):
    (sentence,) = read(transcript("*MOT:\tyes .", age="", headers=headers))
    assert sentence.age_in_months == pytest.approx(18, abs=0.1)


def test_every_shared_transcript_opens_without_markup(shared_data, read):
    sentences = read(shared_data / "chat", speakers=["all"])
    forms = {form for sentence in sentences for form in sentence.utterance.forms}
    assert len(sentences) > 7000
    assert {form for form in forms if not regex.fullmatch(r"[.,;?!]|[\p{L}\p{M}\p{N}_'·-]+", form)} == set()
    assert not forms & {"xxx", "yyy", "www", "0", "2"}


def test_every_adult_turn_with_a_word_is_returned(shared_data, read):
    """Counted without pylangacq: a word starts with a letter, outside brackets and time marks."""
    for path in (shared_data / "chat" / "real").iterdir():
        text = regex.sub(r"\[.*?\]|\x15.*?\x15|\b(xxx|yyy|www)\b", "", read_text(path).replace("\n\t", " "))
        turns = regex.findall(r"^\*(?!CHI|MAG|MAR|TOY|ENV)\w+:(.*)", text, regex.M)
        assert len(read(path)) == sum(bool(regex.search(r"\s[<(“]*\p{L}", turn)) for turn in turns), path
