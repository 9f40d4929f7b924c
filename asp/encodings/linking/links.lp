% Loose constructions, which link words wherever they stand. An option is one use of one.
% Its dependent is a fragment of the chart, which the link attaches to a word of another.
%
% Input
%   option(Option,Construction,Head)
%   holds_word(Option,Slot,Word)
%   joins(Option,Head,Word)          the link gives this word its one place. A shared word has that elsewhere.
%   takes_role(Option,Role)
%   option_price(Option,Price)       from cues. A negative one is a reward, and is paid by not taking the option.
% Output
%   taken(Option), attached(Head), linked(Slot,Head)

#defined option/3. #defined holds_word/3. #defined joins/3. #defined takes_role/2. #defined option_price/2.
#defined seat_price/3. #defined fills/3.

{ taken(Option) } :- option(Option,Construction,Head).
linked(Slot,head(Word,Start,End)) :- taken(Option), holds_word(Option,Slot,Word), word(Word,Start,End).
:- linked(Slot,Head), not present(Head).

attached(head(Word,Start,End)) :- taken(Option), joins(Option,Head,Word), word(Word,Start,End).
:- attached(Head), not fragment(phrase(_,Head,_,_)).

% A word has one place, a role has one filler, and nothing lies under itself.
:- joins(_,_,Word), 2 { taken(Option) : joins(Option,_,Word) }.
% Where the role's constraint can be waived, layers.lp says whether it is filled.
waivable(Option) :- takes_role(Option,Role), holds_word(Option,Slot,Word), fills(Layer,Slot,Role).
filled(head(Word,Start,End),Role,Option) :-
    taken(Option), option(Option,Construction,Word), takes_role(Option,Role),
    word(Word,Start,End), not waivable(Option).
#edge (Head,Word) : taken(Option), joins(Option,Head,Word).
#edge (Head,Word) : depends(Head,Slot,Word), joins(_,_,_).

% Silent words stand past the end, and an utterance has at most one.
:- length(End), 2 { present(head(Word,End,End)) }.

% A link is described as a phrase around its head, so that constraints and scenes apply to it too.
built(phrase(link(Option),head(Word,Start,End),Start,End),Construction) :-
    taken(Option), option(Option,Construction,Word), word(Word,Start,End).
child(Phrase,Slot,phrase(word,head(Word,Start,End),Start,End)) :-
    built(Phrase,_), Phrase = phrase(link(Option),_,_,_), holds_word(Option,Slot,Word), word(Word,Start,End).

% Counts price its slots as they do a phrase's (usage.lp). With no dependent, it leaves its word as it was.
has_dependent(Option) :- option(Option,Construction,Head), holds_word(Option,Slot,Word), Word != Head.
heads(head(Word,Start,End),Slot) :-
    taken(Option), has_dependent(Option), option(Option,Construction,Word), holds_word(Option,Slot,Word),
    word(Word,Start,End).
cost(constructions,Price,option(Option)) :-
    taken(Option), not has_dependent(Option), holds_word(Option,Slot,Word), seat_price(Slot,Word,Price).
placed(head(Word,Start,End),Price) :-
    taken(Option), joins(Option,Head,Word), holds_word(Option,Slot,Word), seat_price(Slot,Word,Price),
    word(Word,Start,End).

cost(cues,Price,option(Option)) :- option_price(Option,Price), Price > 0, taken(Option).
cost(cues,-Price,option(Option)) :- option_price(Option,Price), Price < 0, not taken(Option).

#show taken/1.
