% An analysis: fragments from the chart, and one way to build each of their items.
% Either whole.lp chooses one fragment, or fragments.lp any number.
%
% Input
%   length(Length)                the number of words
%   literal(Word)                 the word exists only to fill a slot that spells it out
%   idiomatic(Word)               the word has lost its meaning, and stands only in an idiom
%   root_named                    the grammar names a root
%   root_seat(Source,Group)       like seat/3, for that root
%   fills(Slot,Role)              the slot's construction fills this role of the slot's filler
%   attached(Head)                a link joins this fragment to another (links.lp)
%   skippable(Position)           a fragment need not cover it. Any other word is sure to be used just once.
%   only_complete                 no partial analysis will do
% Output
%   chosen(Item,Earlier,Last), seated(Slot,Head), present(Head), topmost(Head), spanned(Start,End),
%   skipped(Position), incomplete

#defined literal/1. #defined idiomatic/1. #defined root_seat/2. #defined root_named/0. #defined fills/2.
#defined attached/1. #defined skippable/1. #defined only_complete/0. #defined relaxed/0.

position(0..Length-1) :- length(Length).

rooted(phrase(Kind,head(Source,From,To),Start,End)) :-
    phrase(Kind,head(Source,From,To),Start,End), root_seat(Source,Group), in_group(Kind,Group).

% From the top down, everything in use is built in exactly one way.
used(Phrase) :- fragment(Phrase).
1 { chosen(Item,Earlier,Last) : way(Item,Earlier,Last) } 1 :- used(Item), way(Item,Any,Other).
used(Last) :- chosen(Item,Earlier,Last).
used(Earlier) :- chosen(Item,Earlier,Last), Earlier != nothing.

seated(Slot,Head) :- chosen(part(Slot,Kept,From,To),nothing,phrase(Kind,Head,Start,End)).
present(Head) :- seated(Slot,Head).
present(Head) :- fragment(phrase(Kind,Head,Start,End)).
topmost(Head) :- fragment(phrase(Kind,Head,Start,End)), not attached(Head).
spanned(Start,End) :- fragment(phrase(Kind,Head,Start,End)), Kind != word.

:- idiomatic(Word), fragment(phrase(word,head(Word,_,_),_,_)).

claimed(Start..End-1,Word) :- present(head(Word,Start,End)), word(Word,Start,End).

% Constructions that share a head fill each of its roles once.
filled(Head,Role,(Slot,From,To)) :-
    chosen(part(Slot,Kept,From,To),nothing,phrase(Kind,Head,Start,End)), fills(Slot,Role).
:- filled(Head,Role,Any), 2 { filled(Head,Role,Filler) }.

% What keeps an analysis from being complete. Other files add more.
skipped(Position) :- skippable(Position), not claimed(Position,_).
incomplete :- skipped(Position).
incomplete :- root_named, fragment(Phrase), not rooted(Phrase), Phrase = phrase(_,Head,_,_), not attached(Head).
% Under the switch in violations.lp, broken constraints are the point.
:- incomplete, only_complete, not relaxed.

#show fragment/1.
#show chosen/3.
#show incomplete/0.
